// The game on the table: sends the player's actions to the server, and keeps up with its answers.

/** @import { Color, Game, Opponent, Step } from "./api.js" */
import * as api from "./api.js";
import { complain } from "./dom.js";
import { isComputersTurn, isSpelt } from "./notation.js";

/** The lower levels answer at once, which would feel hasty. Expert needs its second. */
const PAUSE_MILLISECONDS = { easy: 900, normal: 900, expert: 0 };
const RETRY_MILLISECONDS = 1500;

export class Table extends EventTarget {
  /** Actions run in order, so that their answers arrive in order. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #replyTimer = 0;

  /** @param {Game} game */
  constructor(game) {
    super();
    this.game = game;
    /** The ply on the board, which lags the game's while the player looks back. */
    this.shownPly = game.ply;
    this.flipped = false;
    this.#awaitReply();
  }

  /**
   * Calls `listener` now and after every change.
   * @param {() => void} listener
   */
  watch(listener) {
    this.addEventListener("change", listener);
    listener();
  }

  /** @returns {Color} */
  get bottomColor() {
    return (this.game.color === "black") !== this.flipped ? "black" : "white";
  }

  flip() {
    this.flipped = !this.flipped;
    this.#announce();
  }

  /** @param {number} ply */
  showPly(ply) {
    this.shownPly = Math.max(0, Math.min(ply, this.game.ply));
    this.#announce();
  }

  /**
   * @param {string | number} position
   * @param {Opponent} opponent
   */
  start(position, opponent) {
    return this.#act(() => api.startGame(position, opponent));
  }

  /** @param {number} id */
  open(id) {
    return this.#act(() => api.loadGame(id));
  }

  /**
   * Shows one of the legal moves at once, and takes it back if the server does not store it.
   * @param {Step} step
   */
  play(step) {
    const before = this.game;
    if (!before.legalMoves.some(({ fen }) => fen === step.fen)) return Promise.resolve();
    const hoped = { ...before, ply: before.ply + 1, moves: [...before.moves, step], legalMoves: [] };
    this.#show(hoped);
    return this.#act(() =>
      api.play(before, step.uci).catch((error) => {
        if (this.game === hoped) this.#show(before);
        throw error;
      }),
    );
  }

  /**
   * A usual spelling that fits one move shows at once. The server reads anything else.
   * @param {string} text
   */
  playTyped(text) {
    const steps = this.game.legalMoves.filter((step) => isSpelt(step, text));
    return steps.length === 1 ? this.play(steps[0]) : this.#act(() => api.play(this.game, text));
  }

  undo() {
    const canUndo = () => this.game.ply > 0 || this.game.result;
    return this.#act(async () => (canUndo() ? api.undo(this.game) : this.game));
  }

  /** @param {Color} color */
  resign(color) {
    return this.#act(() => api.resign(this.game, color));
  }

  /** Catches up with whatever happened in another tab. */
  refresh() {
    return this.#act(() => api.loadGame(this.game.id));
  }

  /** @param {() => Promise<Game>} request */
  #act(request) {
    const done = this.#queue.then(async () => {
      clearTimeout(this.#replyTimer);
      try {
        this.#show(await request());
      } catch (error) {
        if (api.hasStatus(error, api.OUT_OF_DATE)) this.#show(await api.loadGame(this.game.id));
        throw error;
      } finally {
        this.#awaitReply();
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {Game} game */
  #show(game) {
    // Redrawing for nothing would drop a piece that the player has picked up.
    if (JSON.stringify(game) === JSON.stringify(this.game)) return;
    if (game.id !== this.game.id) this.flipped = false;
    this.game = game;
    this.shownPly = game.ply;
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * The pause comes before the request, so that a resignation during it leaves no move behind.
   * @param {number} [delay]
   */
  #awaitReply(delay) {
    const { level } = this.game;
    clearTimeout(this.#replyTimer);
    if (!level || !isComputersTurn(this.game)) return;
    this.#replyTimer = setTimeout(() => this.#fetchReply(), delay ?? PAUSE_MILLISECONDS[level]);
  }

  /** Bypasses the queue, since the player may resign or leave while the computer thinks. */
  async #fetchReply() {
    const asked = this.game;
    try {
      const answer = await api.reply(asked).catch((error) => {
        if (api.hasStatus(error, api.OUT_OF_DATE)) return api.loadGame(asked.id);
        throw error;
      });
      await this.#queue;
      if (this.game !== asked) return;
      this.#show(answer);
      this.#awaitReply();
    } catch (error) {
      if (this.game !== asked) return;
      complain(error);
      this.#awaitReply(RETRY_MILLISECONDS);
    }
  }
}
