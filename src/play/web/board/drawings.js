// Pieces, arrows and rings as SVG.

/**
 * @import { Step } from "../shared/api.js"
 * @import { Piece } from "./notation.js"
 * @typedef {{ from: string, to?: string | null, tone: "best" | "good" | "bad" | "plain" }} Mark An arrow, or a ring.
 * @typedef {{ column: number, row: number }} Place
 */
import { draw } from "../shared/dom.js";
import { origin, target } from "./notation.js";

/** In squares. */
const ARROW = { tail: 0.25, shaft: 0.08, head: 0.4, barb: 0.24 };

/** @type {(piece: Piece) => SVGElement} */
export const drawPiece = ({ color, role }) =>
  draw("svg", { class: `piece ${color} ${role}`, "aria-hidden": "true" }, draw("use", { href: `#${role}` }));

/**
 * Draws on a board whose squares are one unit wide.
 * @param {Mark} mark
 * @param {(square: string) => Place} placeOf
 */
export function drawMark({ from, to, tone }, placeOf) {
  const [start, end] = [placeOf(from), placeOf(to ?? from)];
  const [cx, cy, dx, dy] = [start.column + 0.5, start.row + 0.5, end.column - start.column, end.row - start.row];
  const [length, name] = [Math.hypot(dx, dy), { class: tone, "data-mark": from + (to ?? "") }];
  if (length === 0) return draw("circle", { ...name, cx, cy, r: 0.45 });
  const { tail, shaft, head, barb } = ARROW;
  const side = [[tail, shaft], [length - head, shaft], [length - head, barb]];
  const points = [...side, [length, 0], ...side.toReversed().map(([x, y]) => [x, -y])].join(" ");
  const transform = `translate(${cx} ${cy}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return draw("polygon", { ...name, points, transform });
}

/** @type {(step: Step, tone: Mark["tone"]) => Mark} */
export const arrow = (step, tone) => ({ from: origin(step), to: target(step), tone });
