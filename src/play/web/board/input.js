// Turns clicks, taps, drags and keys on the board into moves.

/**
 * @import { Step } from "../shared/api.js"
 * @import { Board } from "./board.js"
 *
 * @typedef {object} Touch A press that has not ended yet.
 * @property {string} square
 * @property {PointerEvent} press
 * @property {string} fen The position that was pressed.
 * @property {SVGElement} [drawing] The piece that can be dragged.
 * @property {boolean} wasSelected
 * @property {boolean} hasTravelled Whether it has gone further than a slip.
 */
import { findPiece, isCastling, origin, placement } from "./notation.js";

/** A piece follows the pointer from here on. */
const LIFT_PIXELS = 5;
/** A press that strays less than this share of a square is a click where it began. */
const SLIP_SQUARES = 0.4;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class BoardInput {
  #board;
  #onMove;
  /** @type {Touch | undefined} */
  #held;

  /**
   * @param {Board} board
   * @param {(moves: Step[]) => void} onMove Gets the one move meant, or a pawn's promotions.
   */
  constructor(board, onMove) {
    this.#board = board;
    this.#onMove = onMove;
  }

  listen() {
    const { element } = this.#board;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("lostpointercapture", () => this.#letGo());
    // The arrow keys belong to the board only once the keyboard has gone there.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    // The click that follows a tap would land on the choice of piece that the tap has opened.
    element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("click", (event) => {
      // Screen readers click without a pointer.
      const square = squareOf(event);
      if (event.detail === 0 && square) this.#activate(square);
    });
  }

  /** @param {string} square */
  #activate(square) {
    const board = this.#board;
    if (this.#moveTo(square)) return;
    board.select(square !== board.selected && board.canMoveFrom(square) ? square : undefined);
  }

  /** @param {string} square */
  #moveTo(square) {
    const moves = this.#movesTo(square);
    if (moves.length > 0) this.#onMove(moves);
    return moves.length > 0;
  }

  /** @param {string} square */
  #movesTo(square) {
    const direct = this.#board.movesTo(square);
    return direct.length > 0 ? direct : this.#castlingLeapTo(square);
  }

  /**
   * Out of habit, players also castle by taking the king to where it lands.
   * @param {string} square
   */
  #castlingLeapTo(square) {
    const { moves, pieces, selected } = this.#board;
    const king = selected && pieces.get(selected);
    if (!king || pieces.has(square)) return [];
    const castlings = moves.filter((move) => isCastling(move) && origin(move) === selected);
    return castlings.filter((move) => findPiece(placement(move.fen), king) === square);
  }

  /**
   * A press never moves anything, since it may be the start of a scroll.
   * @param {PointerEvent} press
   */
  #press(press) {
    const board = this.#board;
    const square = squareOf(press);
    this.#letGo();
    if (!square || !press.isPrimary || press.button !== 0) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const drawing = board.canMoveFrom(square) ? board.drawingOn(square) : undefined;
    this.#held = { square, press, fen: board.fen, drawing, wasSelected: square === board.selected, hasTravelled: false };
    if (this.#movesTo(square).length === 0) board.select(drawing && square);
    board.element.setPointerCapture(press.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [board, held] = [this.#board, this.#held];
    if (!held || !event.isPrimary) return;
    // Another button, or a new position, calls the move off.
    if (held.fen !== board.fen || event.buttons > 1) return this.#letGo();
    const { square, drawing, press } = held;
    const distance = Math.hypot(event.x - press.x, event.y - press.y);
    held.hasTravelled ||= distance > (SLIP_SQUARES * board.element.clientWidth) / 8;
    if (!drawing) return;
    if (held.hasTravelled && board.selected !== square) board.select(square);
    if (distance > LIFT_PIXELS && board.selected === square) drawing.classList.add("dragged");
    if (!drawing.classList.contains("dragged")) return;
    board.element.classList.add("dragging");
    // Held within the board, a piece never makes the page scroll.
    const [x, y] = this.#locate(event).map((squares) => Math.max(0.45, Math.min(squares, 7.4)));
    const { column, row } = board.placeOf(square);
    drawing.style.translate = `${(x - column - 0.5) * 100}% ${(y - row - 0.5) * 100}%`;
    board.hover(held.hasTravelled ? this.#squareUnder(event) : square);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#drag(event);
    if (!this.#held || !event.isPrimary) return;
    const board = this.#board;
    const { square, drawing, wasSelected, hasTravelled } = this.#held;
    const destination = hasTravelled ? this.#squareUnder(event) : square;
    this.#letGo();
    if (destination === square) {
      if (wasSelected) board.select(undefined);
      else if (!hasTravelled || event.pointerType === "mouse") this.#moveTo(square);
    } else if (drawing) {
      board.dropped = destination;
      if (destination && this.#moveTo(destination)) return;
      board.dropped = undefined;
      board.select(undefined);
    }
  }

  #letGo() {
    this.#held?.drawing?.classList.remove("dragged");
    this.#held?.drawing?.style.removeProperty("translate");
    this.#held = undefined;
    this.#board.element.classList.remove("dragging");
    this.#board.hover(undefined);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const board = this.#board;
    const [square, arrow] = [squareOf(event), ARROWS[event.key]];
    if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      const { column, row } = board.placeOf(square);
      board.focus(board.squareAt(column + arrow[0], row + arrow[1]) ?? square);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#activate(square);
    } else if (event.key === "Escape") {
      board.select(undefined);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * The pointer's distance from the board's left and top edges, in squares.
   * @param {PointerEvent} event
   */
  #locate(event) {
    const { left, top, width } = this.#board.element.getBoundingClientRect();
    return [event.x - left, event.y - top].map((pixels) => (pixels / width) * 8);
  }

  /** @param {PointerEvent} event */
  #squareUnder(event) {
    const [column, row] = this.#locate(event).map(Math.floor);
    return this.#board.squareAt(column, row);
  }
}

/** @param {Event} event */
function squareOf({ target }) {
  const cell = target instanceof Element ? target.closest(".square") : null;
  return cell?.getAttribute("data-square") ?? undefined;
}
