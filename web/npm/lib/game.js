/**
 * @typedef {"w" | "b"} Color
 * @typedef {"p" | "n" | "b" | "r" | "q" | "k"} PieceSymbol
 * @typedef {Readonly<{ square: string, type: PieceSymbol, color: Color }>} PlacedPiece
 * @typedef {string | number | { readonly fen: string }} Start A FEN, a Chess960 id or back rank, or a position.
 * @typedef {Readonly<{
 *   color: Color, from: string, to: string, piece: PieceSymbol, captured?: PieceSymbol, promotion?: PieceSymbol,
 *   castling?: "kingside" | "queenside", san: string, lan: string, before: string, after: string,
 * }>} Move In castling, `to` is the rook's square, since the king may not move at all.
 * @typedef {{
 *   reason: "checkmate" | "stalemate" | "insufficientMaterial" | "fiftyMoves" | "threefoldRepetition",
 *   winner: Color | null, text: string,
 * }} Outcome
 */

import { describe, legalMoves, outcome, readMove, readPgn, writePgn } from "./generated/backrank.js";
import { STANDARD_POSITION_ID } from "./positions.js";
import { ask } from "./rules.js";

/** A game of Chess960 or classical chess. Bad input throws a `RangeError`, and changes nothing. */
export class Game {
  #start = "";
  /** @type {Move[]} */
  #moves = [];
  /** @type {Map<string, string>} */
  #headers = new Map();
  /**
   * @type {{ fen: string, shredderFen: string, turn: Color, moveNumber: number, inCheck: boolean,
   *   squares: (PlacedPiece | null)[], diagram: string } | undefined}
   */
  #description;

  /** @param {Start} start */
  constructor(start = STANDARD_POSITION_ID) {
    this.load(start);
  }

  /** Starts a new game. @param {Start} start */
  load(start) {
    this.#replace(ask(describe, String(typeof start === "object" ? start?.fen : start)).fen, [], []);
  }

  /** Takes the main line and the headers of one game. @param {string} pgn */
  loadPgn(pgn) {
    const { start, moves, tags } = ask(readPgn, pgn);
    this.#replace(start, moves, tags);
  }

  /** Goes back to this game's start, without its headers. */
  reset() {
    this.#replace(this.#start, [], []);
  }

  /** In X-FEN. */
  fen() {
    return this.#moves.at(-1)?.after ?? this.#start;
  }

  shredderFen() {
    return this.#position.shredderFen;
  }

  startFen() {
    return this.#start;
  }

  turn() {
    return this.#position.turn;
  }

  moveNumber() {
    return this.#position.moveNumber;
  }

  /** @param {string} square */
  get(square) {
    return this.#position.squares.find((piece) => piece?.square === square) ?? undefined;
  }

  /** The ranks from 8 to 1, each from file a to h. */
  board() {
    return [7, 6, 5, 4, 3, 2, 1, 0].map((rank) => this.#position.squares.slice(8 * rank, 8 * rank + 8));
  }

  ascii() {
    return this.#position.diagram;
  }

  /**
   * The legal moves, in SAN.
   * @overload
   * @param {{ square?: string, piece?: PieceSymbol, verbose?: false }} [options]
   * @returns {string[]}
   */
  /**
   * @overload
   * @param {{ square?: string, piece?: PieceSymbol, verbose: true }} options
   * @returns {Move[]}
   */
  /**
   * @param {{ square?: string, piece?: PieceSymbol, verbose?: boolean }} [options]
   * @returns {string[] | Move[]}
   */
  moves({ square, piece, verbose } = {}) {
    /** @type {Move[]} */
    const legal = ask(legalMoves, this.fen());
    const chosen = legal.filter((move) => move.from === (square ?? move.from) && move.piece === (piece ?? move.piece));
    return verbose ? chosen : chosen.map((move) => move.san);
  }

  /**
   * Plays a move in SAN, in UCI notation or by its squares. A pawn becomes a queen unless told otherwise.
   * @param {string | { from: string, to: string, promotion?: string }} move
   * @returns {Move}
   */
  move(move) {
    const read = (/** @type {string} */ text) => ask(readMove, [this.fen(), text]);
    let found = read(typeof move === "object" ? `${move?.from}${move?.to}` : move);
    // Boards commonly send a promotion with every move.
    if (typeof move === "object" && move.promotion && found.promotion) found = read(move.from + move.to + move.promotion);
    this.#moves.push(Object.freeze(found));
    this.#description = undefined;
    return found;
  }

  undo() {
    this.#description = undefined;
    this.#headers.delete("Result");
    return this.#moves.pop() ?? null;
  }

  /**
   * The moves so far, in SAN.
   * @overload
   * @param {{ verbose?: false }} [options]
   * @returns {string[]}
   */
  /**
   * @overload
   * @param {{ verbose: true }} options
   * @returns {Move[]}
   */
  /**
   * @param {{ verbose?: boolean }} [options]
   * @returns {string[] | Move[]}
   */
  history({ verbose } = {}) {
    return verbose ? [...this.#moves] : this.#moves.map((move) => move.san);
  }

  /** @returns {Outcome | null} How the rules end the game here, counting claimable draws as claimed. */
  outcome() {
    return ask(outcome, way(this));
  }

  inCheck() {
    return this.#position.inCheck;
  }

  isCheck() {
    return this.inCheck();
  }

  isGameOver() {
    return this.outcome() !== null;
  }

  isCheckmate() {
    return this.outcome()?.reason === "checkmate";
  }

  isDraw() {
    return this.outcome()?.winner === null;
  }

  isStalemate() {
    return this.outcome()?.reason === "stalemate";
  }

  isInsufficientMaterial() {
    return this.outcome()?.reason === "insufficientMaterial";
  }

  isDrawByFiftyMoves() {
    return this.outcome()?.reason === "fiftyMoves";
  }

  isThreefoldRepetition() {
    return this.outcome()?.reason === "threefoldRepetition";
  }

  /** @returns {Record<string, string>} Those that were set or loaded. */
  getHeaders() {
    return Object.fromEntries(this.#headers);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  setHeader(name, value) {
    this.#headers.set(String(name), String(value));
  }

  /** @returns {string} Its `Result` follows the board unless that header is set. */
  pgn() {
    return ask(writePgn, [way(this), [...this.#headers]]);
  }

  get #position() {
    return (this.#description ??= /** @type {never} */ (ask(describe, this.fen())));
  }

  /** @type {(start: string, moves: Move[], headers: [string, string][]) => void} */
  #replace(start, moves, headers) {
    [this.#start, this.#headers, this.#description] = [start, new Map(headers), undefined];
    this.#moves = moves.map((move) => Object.freeze(move));
  }
}

/** A game as the WebAssembly takes it. @param {Game} game */
export function way(game) {
  return { start: game.startFen(), moves: game.history({ verbose: true }).map((move) => move.lan) };
}
