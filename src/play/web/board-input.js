// Turns clicks, taps, drags and keys on the board into moves.

/**
 * @import { Step } from "./api.js"
 * @import { Board } from "./board.js"
 */
import { findPiece, isCastling, origin, placement } from "./notation.js";

/** A press that strays no further than this is a click. */
const DRAG_PIXELS = 5;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class BoardInput {
  #board;
  #onMove;
  /**
   * The piece under the pointer.
   * @type {{ square: string, drawing: SVGElement, press: PointerEvent, wasSelected: boolean } | undefined}
   */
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
    const direct = this.#board.movesTo(square);
    const moves = direct.length > 0 ? direct : this.#castlingLeapTo(square);
    if (moves.length > 0) this.#onMove(moves);
    return moves.length > 0;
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

  /** @param {PointerEvent} press */
  #press(press) {
    const board = this.#board;
    const square = squareOf(press);
    if (!square || !press.isPrimary || press.button !== 0 || this.#moveTo(square)) return;
    const wasSelected = square === board.selected;
    const drawing = board.canMoveFrom(square) ? board.drawingOn(square) : undefined;
    board.select(drawing && square);
    if (!drawing) return;
    this.#held = { square, drawing, press, wasSelected };
    board.element.setPointerCapture(press.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#held || !event.isPrimary) return;
    const { square, drawing, press } = this.#held;
    if (Math.hypot(event.x - press.x, event.y - press.y) > DRAG_PIXELS) drawing.classList.add("dragged");
    if (!drawing.classList.contains("dragged")) return;
    this.#board.element.classList.add("dragging");
    // Held within the board, a piece never makes the page scroll.
    const [x, y] = this.#locate(event).map((distance) => Math.max(0.45, Math.min(distance, 7.4)));
    const { column, row } = this.#board.placeOf(square);
    drawing.style.translate = `${(x - column - 0.5) * 100}% ${(y - row - 0.5) * 100}%`;
    this.#board.hover(this.#squareUnder(event));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#held || !event.isPrimary) return;
    const board = this.#board;
    const { square, wasSelected } = this.#held;
    const destination = this.#squareUnder(event);
    this.#letGo();
    if (destination === square && !wasSelected) return;
    board.dropped = destination;
    if (destination && this.#moveTo(destination)) return;
    board.dropped = undefined;
    board.select(undefined);
  }

  #letGo() {
    this.#held?.drawing.classList.remove("dragged");
    this.#held?.drawing.style.removeProperty("translate");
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
