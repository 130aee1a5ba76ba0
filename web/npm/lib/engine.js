/**
 * @import { Briefing, Report, Review } from "./answers.js"
 * @import { Move, Start } from "./game.js"
 *
 * @typedef {object} SearchOptions The first limit that is reached ends the search.
 * @property {number} [depth] In plies.
 * @property {number} [nodes]
 * @property {number} [mate] Looks for the shortest mate within this many moves.
 * @property {number} [moveTime] In milliseconds.
 * @property {number} [timeLeft] On the mover's clock, in milliseconds.
 * @property {number} [increment] In milliseconds.
 * @property {"easy" | "normal" | "expert"} [level]
 * @property {number} [elo] From 400 to 2800, instead of a level.
 * @property {number} [seed] Makes the errors of weakened play repeat.
 * @property {number} [lines] How many best lines to find.
 * @property {AbortSignal} [signal] Stops the search, which then fails with the signal's reason.
 *
 * @typedef {object} StudyOptions The effort is for each move of a review, and for the whole of a briefing.
 * @property {number} [nodes]
 * @property {number} [time] In milliseconds.
 * @property {(share: number) => void} [onProgress] From 0 to 1.
 * @property {AbortSignal} [signal]
 */

import { Game, way } from "./game.js";
import { Remote } from "./remote.js";
import { compiled } from "./rules.js";

const USUAL_MOVE_TIME = 1000;

/** Searches in workers, so that it never blocks its caller. Requests take their turns. */
export class Engine {
  #searches;
  /** A study cannot pause, so stopping it ends its worker, which must not hold the hash table. */
  #studies;

  /** @param {{ hash?: number }} [options] The hash table's size in megabytes. */
  constructor({ hash = 16 } = {}) {
    if (!Number.isInteger(hash) || hash < 1 || hash > 1024) throw new RangeError("hash must be from 1 to 1024");
    const spawn = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    this.#searches = new Remote(spawn, { module: compiled, hash }, "ask");
    this.#studies = new Remote(spawn, { module: compiled, hash }, "terminate");
  }

  /**
   * Thinks for a second, unless a limit is given.
   * @param {Game | Start} position A game also tells of repetitions.
   * @param {SearchOptions} [options]
   * @returns {Promise<Move | null>} Null if there is no legal move.
   */
  async bestMove(position, { signal, ...options } = {}) {
    const limit = options.depth ?? options.nodes ?? options.mate ?? options.moveTime ?? options.timeLeft;
    const limited = limit === undefined ? { ...options, moveTime: USUAL_MOVE_TIME } : options;
    /** @type {Report} */
    const report = await this.#searches.run("search", [way(toGame(position)), limited], signal);
    return report.lines[0].moves[0] ?? null;
  }

  /**
   * Gives the newest lines whenever there are some, until a limit is reached or the loop is left.
   * @param {Game | Start} position
   * @param {SearchOptions} [options]
   * @returns {AsyncGenerator<Report, void>}
   */
  analyse(position, { signal, ...options } = {}) {
    const request = [way(toGame(position)), options];
    return newest((stop, onReport) => this.#searches.run("search", request, stop, onReport), signal);
  }

  /**
   * @param {Game | string} game A game, or the PGN of one.
   * @param {StudyOptions} [options]
   * @returns {Promise<Review>}
   */
  async review(game, { signal, onProgress, ...effort } = {}) {
    return this.#studies.run("review", [game instanceof Game ? game.pgn() : game, effort], signal, onProgress);
  }

  /**
   * @param {Game | Start} position
   * @param {StudyOptions} [options]
   * @returns {Promise<Briefing>}
   */
  async briefing(position, { signal, onProgress, ...effort } = {}) {
    return this.#studies.run("briefing", [toGame(position).fen(), effort], signal, onProgress);
  }

  /** Forgets earlier searches, and draws new errors for weakened play. */
  async newGame() {
    await this.#searches.run("newGame", null);
  }

  /** Ends the workers, and fails what they had to do. An idle engine does not keep Node running. */
  close() {
    this.#searches.close();
    this.#studies.close();
  }
}

/** @param {Game | Start} position */
function toGame(position) {
  return position instanceof Game ? position : new Game(position);
}

/**
 * The progress of some work and then its result, without any that a slow reader has missed.
 * @template T
 * @param {(signal: AbortSignal, onProgress: (value: T) => void) => Promise<T>} work
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<T, void>}
 */
async function* newest(work, signal) {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort(signal?.reason);
  signal?.addEventListener("abort", abort);
  /** @type {T[]} */
  const unread = [];
  let [wake, hasEnded] = [() => {}, false];
  const offer = (/** @type {T} */ value) => {
    unread[0] = value;
    wake();
  };
  const outcome = work(controller.signal, offer).then(offer);
  outcome.catch(() => {}).then(() => {
    hasEnded = true;
    wake();
  });
  try {
    while (!controller.signal.aborted && (unread.length || !hasEnded)) {
      if (unread.length) yield* unread.splice(0);
      else await new Promise((resolve) => (wake = () => resolve(undefined)));
    }
    await outcome;
  } finally {
    signal?.removeEventListener("abort", abort);
    controller.abort();
  }
}
