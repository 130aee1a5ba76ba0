// Draws the board: squares, pieces, marks and their labels.

/**
 * @import { Color, Step } from "../shared/api.js"
 * @import { Mark } from "./drawings.js"
 * @import { Placement } from "./notation.js"
 *
 * @typedef {object} Scene
 * @property {string} fen
 * @property {Step} [last] The move that led here.
 * @property {string} [earlierFen] The position before that move.
 * @property {Step[]} moves Those on offer.
 * @property {Color} bottom
 * @property {unknown} story Pieces slide only from one scene to another of the same story.
 */
import { draw, make } from "../shared/dom.js";
import { drawMark, drawPiece } from "./drawings.js";
import { FILES, findPiece, givesCheck, isCastling, origin, pieceName, placement, target, turnOf } from "./notation.js";

const SLIDE = { duration: 150, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  /** @type {Color | undefined} */
  #bottom;
  /** @type {string[]} */
  #lastMove = [];
  /** @type {string | undefined} */
  #checkedKing;
  /** @type {unknown} */
  #story;
  #overlay = draw("svg", { id: "marks", viewBox: "0 0 8 8", "aria-hidden": "true" });
  /** By who has drawn them. @type {Map<string, Mark[]>} */
  #marks = new Map();
  fen = "";
  /** @type {Placement} */
  pieces = new Map();
  /** The moves on offer. @type {Step[]} */
  moves = [];
  /** @type {string | undefined} */
  selected;
  /** Where a dragged piece has just been dropped: it needs no slide. @type {string | undefined} */
  dropped;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.after(this.#overlay);
  }

  /** @param {Scene} scene */
  show({ fen, last, earlierFen, moves, bottom, story }) {
    const isFresh = bottom !== this.#bottom || story !== this.#story;
    if (isFresh) this.#layOut(bottom);
    // A piece that the player has picked up stays so while nothing moves.
    const held = !isFresh && fen === this.fen && moves.length > 0 ? this.selected : undefined;
    const pieces = placement(fen);
    this.#place(pieces);
    this.#lastMove = last ? [origin(last), target(last)] : [];
    if (last && earlierFen && isCastling(last)) this.#lastMove = changes(placement(earlierFen), pieces);
    this.#checkedKing = last && givesCheck(last) ? findPiece(pieces, { color: turnOf(fen), role: "king" }) : undefined;
    [this.#story, this.fen, this.moves] = [story, fen, moves];
    this.select(held);
  }

  /**
   * Replaces the arrows and rings of one author.
   * @param {string} author
   * @param {Mark[]} marks
   */
  annotate(author, marks) {
    this.#marks.set(author, marks);
    this.#drawMarks();
  }

  /** @param {string | undefined} square */
  select(square) {
    this.selected = square;
    for (const [name, cell] of this.#cells) this.#mark(name, cell);
  }

  /** @param {string} square */
  canMoveFrom(square) {
    return this.moves.some((move) => origin(move) === square);
  }

  /**
   * The selected piece's moves to a square: several if it promotes there.
   * @param {string} square
   */
  movesTo(square) {
    return this.moves.filter((move) => origin(move) === this.selected && target(move) === square);
  }

  /** @param {string} square */
  drawingOn(square) {
    return this.#cells.get(square)?.querySelector("svg") ?? undefined;
  }

  /**
   * The square in a column and row of the screen, each counted from 0.
   * @param {number} column
   * @param {number} row
   * @returns {string | undefined}
   */
  squareAt(column, row) {
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return undefined;
    return this.#bottom === "white" ? FILES[column] + (8 - row) : FILES[7 - column] + (row + 1);
  }

  /** @param {string} square */
  placeOf(square) {
    const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
    return this.#bottom === "white" ? { column: file, row: 7 - rank } : { column: 7 - file, row: rank };
  }

  /**
   * Makes a square the board's one stop for the Tab key, and moves there.
   * @param {string} square
   */
  focus(square) {
    for (const [name, cell] of this.#cells) cell.tabIndex = name === square ? 0 : -1;
    this.#cells.get(square)?.focus();
  }

  /** @param {string | undefined} square */
  hover(square) {
    for (const [name, cell] of this.#cells) cell.classList.toggle("hover", name === square);
  }

  /** @param {Color} bottom */
  #layOut(bottom) {
    this.#bottom = bottom;
    this.pieces = new Map();
    const eight = [...Array(8).keys()];
    const rows = eight.map((row) =>
      make("div", { role: "row" }, ...eight.map((column) => this.#makeCell(column, row))),
    );
    this.element.replaceChildren(...rows);
    this.#drawMarks();
  }

  #drawMarks() {
    const marks = [...this.#marks.values()].flat();
    this.#overlay.replaceChildren(...marks.map((mark) => drawMark(mark, (square) => this.placeOf(square))));
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #makeCell(column, row) {
    const square = this.squareAt(column, row) ?? "";
    const cell = make("div", { role: "gridcell", class: "square", "data-square": square });
    cell.classList.toggle("dark", (column + row) % 2 === 1);
    cell.tabIndex = column === 4 && row === 6 ? 0 : -1;
    if (column === 0) cell.append(make("span", { class: "coordinate rank", "data-label": square[1] }));
    if (row === 7) cell.append(make("span", { class: "coordinate file", "data-label": square[0] }));
    this.#cells.set(square, cell);
    return cell;
  }

  /**
   * Redraws the squares that differ. A piece slides in from wherever its like has vanished.
   * @param {Placement} pieces
   */
  #place(pieces) {
    const changed = changes(this.pieces, pieces);
    const vanished = new Map([...this.pieces].filter(([square]) => changed.includes(square)));
    for (const square of changed) {
      this.drawingOn(square)?.remove();
      const piece = pieces.get(square);
      if (!piece) continue;
      const drawing = drawPiece(piece);
      this.#cells.get(square)?.append(drawing);
      const from = findPiece(vanished, piece);
      if (!from) continue;
      vanished.delete(from);
      if (square !== this.dropped && !stillness.matches) this.#slide(drawing, from, square);
    }
    this.pieces = pieces;
    this.dropped = undefined;
  }

  /**
   * @param {SVGElement} drawing
   * @param {string} from
   * @param {string} to
   */
  #slide(drawing, from, to) {
    const [start, end] = [this.placeOf(from), this.placeOf(to)];
    const offset = `${(start.column - end.column) * 100}%, ${(start.row - end.row) * 100}%`;
    const slide = drawing.animate({ transform: [`translate(${offset})`, "none"] }, SLIDE);
    drawing.classList.add("sliding");
    slide.addEventListener("finish", () => drawing.classList.remove("sliding"));
  }

  /**
   * @param {string} square
   * @param {HTMLElement} cell
   */
  #mark(square, cell) {
    const move = this.movesTo(square).at(0);
    const marks = {
      last: this.#lastMove.includes(square),
      check: square === this.#checkedKing,
      movable: this.canMoveFrom(square),
      target: move !== undefined,
      capture: move !== undefined && move.san.includes("x"),
      castle: move !== undefined && isCastling(move),
    };
    for (const [mark, isSet] of Object.entries(marks)) cell.classList.toggle(mark, isSet);
    const offer = marks.castle ? "castle with this rook" : marks.capture ? "capture" : "move here";
    const label = [square, pieceName(this.pieces.get(square)), marks.check && "in check", move && offer];
    const aria = { "aria-label": label.filter(Boolean).join(", "), "aria-selected": `${square === this.selected}` };
    for (const [name, value] of Object.entries(aria)) {
      if (cell.getAttribute(name) !== value) cell.setAttribute(name, value);
    }
  }
}

/**
 * The squares on which two placements differ.
 * @param {Placement} before
 * @param {Placement} after
 */
function changes(before, after) {
  const squares = new Set([...before.keys(), ...after.keys()]);
  return [...squares].filter((square) => pieceName(before.get(square)) !== pieceName(after.get(square)));
}
