// The game on the table: sends the player's actions to the club, and keeps up with its answers.

/** @import { Color, Game, Step, Terms } from "../shared/api.js" */
import { fenAt, isComputersTurn, turnOf } from "../board/notation.js";
import * as api from "../shared/api.js";
import { clearErrors, complain, warn } from "../shared/feedback.js";
import { Watched } from "../shared/watched.js";

/** Only Expert needs time to think. An answer at once would feel hasty. */
const PAUSE_MILLISECONDS = 900;
const RETRY_MILLISECONDS = 1500;
const PATIENCE_MILLISECONDS = 2000;

/** @type {(game: Game) => string} */
const withoutClock = (game) => JSON.stringify({ ...game, clock: null });

export class Table extends Watched {
  #replyTimer = 0;
  /** When the game's clock was read. */
  #readAt = performance.now();

  /** @param {Game} game */
  constructor(game) {
    super();
    this.game = game;
    /** The ply on the board, which lags the game's while the player looks back. */
    this.shownPly = game.ply;
    this.flipped = false;
    this.#awaitReply();
  }

  /** @returns {Color} */
  get bottomColor() {
    return (this.game.color === "black") !== this.flipped ? "black" : "white";
  }

  get isLookingBack() {
    return this.shownPly < this.game.ply;
  }

  get isStudying() {
    return !this.game.result && Boolean(this.game.clock?.left.study);
  }

  /** The game's clock as it would read now. */
  get clock() {
    const { clock } = this.game;
    if (clock?.state !== "running") return clock;
    const counted = this.isStudying ? "study" : turnOf(fenAt(this.game));
    const left = Math.max(0, clock.left[counted] - (performance.now() - this.#readAt));
    return { ...clock, left: { ...clock.left, [counted]: left } };
  }

  flip() {
    this.flipped = !this.flipped;
    this.announce();
  }

  /** @param {number} ply */
  showPly(ply) {
    this.shownPly = Math.max(0, Math.min(ply, this.game.ply));
    clearErrors();
    this.announce();
  }

  /**
   * @param {string} position
   * @param {Terms} terms
   */
  start(position, terms) {
    return this.#act(() => api.startGame(position, terms, this.game.startFen));
  }

  /** @param {number} id */
  open(id) {
    return this.#act(() => api.loadGame(id));
  }

  /**
   * Shows one of the legal moves at once, and takes it back if it is not stored.
   * @param {Step} step
   */
  async play(step) {
    const [before, clock] = [this.game, this.clock];
    if (this.isLookingBack || !before.legalMoves.some(({ fen }) => fen === step.fen)) return;
    /** @type {Game} */
    const hoped = {
      ...before,
      ply: before.ply + 1,
      moves: [...before.moves, step],
      legalMoves: [],
      begun: true,
      clock: clock && { ...clock, left: { ...clock.left, study: 0 }, state: "still" },
    };
    this.#show(hoped);
    let dismiss = () => {};
    const warning = () => (dismiss = warn("Your move is not saved yet. Waiting for the server…"));
    const timer = setTimeout(warning, PATIENCE_MILLISECONDS);
    await this.#act(() =>
      api.play(before, step.uci).catch((error) => {
        if (this.game === hoped) this.#show({ ...before, clock });
        throw error;
      }),
    ).finally(() => {
      clearTimeout(timer);
      dismiss();
    });
  }

  /**
   * The moves that a typed text means, once all earlier ones are stored.
   * @param {string} text
   */
  read(text) {
    return this.inTurn(() => {
      if (this.isLookingBack) throw new Error("this is an earlier position. Go to the latest move to play on");
      if (this.game.result) throw new Error("the game is over");
      if (isComputersTurn(this.game)) throw new Error("it is the computer's turn");
      return api.choices(fenAt(this.game), text);
    });
  }

  takeBack() {
    const canTakeBack = () => !this.isLookingBack && (this.game.begun || this.game.result);
    return this.#act(async () => (canTakeBack() ? api.act(this.game, "take-back") : this.game));
  }

  /** @param {"help" | "end-study"} action */
  ask(action) {
    return this.#act(() => api.act(this.game, action));
  }

  /** @param {Color} color */
  async resign(color) {
    await this.#act(() => api.resign(this.game, color));
    this.showPly(this.game.ply);
  }

  /** Catches up with the clock, and with whatever happened in another tab. */
  refresh() {
    const before = this.game;
    return this.#act(async () => {
      const game = await api.loadGame(before.id);
      if (this.game !== before) return this.game;
      return game.clock?.state === "interrupted" ? api.act(game, "resume") : game;
    });
  }

  /** Holds the clock on the screen while nothing can be learnt of the real one. */
  holdClock() {
    const { clock } = this;
    if (clock?.state === "running") this.#show({ ...this.game, clock: { ...clock, state: "interrupted" } });
  }

  /** @param {() => Promise<Game>} request */
  #act(request) {
    return this.inTurn(async () => {
      clearTimeout(this.#replyTimer);
      try {
        this.#show(await request());
      } catch (error) {
        if (api.isRefusal(error, "stale", "conflict")) this.#show(await api.loadGame(this.game.id));
        throw error;
      } finally {
        this.#awaitReply();
      }
    });
  }

  /** @param {Game} game */
  #show(game) {
    if (game === this.game) return;
    this.#readAt = performance.now();
    if (withoutClock(game) === withoutClock(this.game)) {
      // It stays the same object, so that an answer that is on its way still fits it.
      this.game.clock = game.clock;
    } else {
      const isSameGame = game.id === this.game.id;
      if (!isSameGame || game.ply !== this.game.ply) clearErrors();
      this.shownPly = isSameGame && this.isLookingBack ? Math.min(this.shownPly, game.ply) : game.ply;
      this.flipped &&= isSameGame;
      this.game = game;
    }
    this.announce();
  }

  /**
   * The pause comes before the request, so that a resignation during it leaves no move behind.
   * @param {number} [delay]
   */
  #awaitReply(delay = this.game.level === "expert" ? 0 : PAUSE_MILLISECONDS) {
    clearTimeout(this.#replyTimer);
    if (isComputersTurn(this.game) && !this.isStudying) this.#replyTimer = setTimeout(() => this.#fetchReply(), delay);
  }

  /** Goes out of turn, since the player may resign or leave while the computer thinks. */
  async #fetchReply() {
    const asked = this.game;
    try {
      const answer = await api.act(asked, "reply").catch((error) => {
        if (api.isRefusal(error, "stale", "conflict")) return api.loadGame(asked.id);
        throw error;
      });
      await this.inTurn(() => {
        if (this.game !== asked) return;
        this.#show(answer);
        this.#awaitReply();
      });
    } catch (error) {
      if (this.game !== asked) return;
      complain(error);
      this.#awaitReply(RETRY_MILLISECONDS);
    }
  }
}
