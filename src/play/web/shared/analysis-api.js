// What can be asked of the engine, and about a game with variations, and the shapes of the answers.

/**
 * @import { Mark } from "../board/drawings.js"
 * @import { Step } from "./api.js"
 *
 * @typedef {{ label: string, pgn: string | null }} Offer A game, or why it cannot be read.
 * @typedef {Step & { parent: number, line: number, depth: number, mark: string, comment: string }} TreeNode
 * @typedef {{
 *   pgn: string, node: number, title: string, players: string | null, result: string, nodes: TreeNode[],
 * }} Tree
 * @typedef {{ play: string[] } | "promote" | "delete"} Action
 *
 * @typedef {{ fen: string, moves: string[], hint?: boolean }} Way A position, by the moves that lead to it.
 * @typedef {{ depth: number, outcome: string | null, chances: number, lines: { score: string, moves: Step[] }[] }} Lines
 *
 * @typedef {{ judgement: string, mark: string, reason: string | null, squares: string[], better: Step[] }} Fault
 * @typedef {{
 *   whiteAccuracy: number | null, blackAccuracy: number | null, startChances: number,
 *   moves: { fen: string, chances: number, fault: Fault | null }[],
 * }} Review
 *
 * @typedef {{ heading: string, text: string, marks: Mark[] }} Note
 * @typedef {Record<"moves" | "pawns" | "castling" | "traps", Note[]>} Briefing
 * @typedef {(share: number) => void} OnShare
 */
import { follow, request } from "./transport.js";

/** One byte more than the club opens, which is enough for it to refuse a file and say why. */
const MOST_BYTES_SENT = 4 * 2 ** 20 + 1;

/** @type {(source: string | Blob) => Promise<Offer[]>} */
export const open = (source) => request("analysis/open", new Blob([source]).slice(0, MOST_BYTES_SENT));

/** @type {(pgn: string, node?: number, action?: Action) => Promise<Tree>} */
export const edit = (pgn, node, action) => request("analysis/edit", { pgn, node, action });

/** @type {(way: Way, signal: AbortSignal, onLines?: (lines: Lines) => void) => Promise<Lines>} */
export const lines = (way, signal, onLines) => follow("analysis/lines", way, signal, onLines);

/** @type {(pgn: string) => Promise<Review | null>} */
export const keptReview = (pgn) => request("analysis/kept-review", { pgn });

/** @type {(pgn: string, signal: AbortSignal, onShare: OnShare) => Promise<Review>} */
export const review = (pgn, signal, onShare) => follow("analysis/review", { pgn }, signal, onShare);

/** @type {(fen: string, move: string, signal: AbortSignal) => Promise<Review>} */
export const attempt = (fen, move, signal) => follow("analysis/attempt", { fen, move }, signal);

/** @type {(fen: string, signal: AbortSignal, onShare: OnShare) => Promise<Briefing>} */
export const briefing = (fen, signal, onShare) => follow("analysis/briefing", { fen }, signal, onShare);

/** Work of which only the latest is wanted. */
export class Latest {
  #controller = new AbortController();

  /** Stops the work so far, and gives the signal for the next. */
  renew() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
