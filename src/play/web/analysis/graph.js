// White's chances through a reviewed game.

/** @import { Review } from "../shared/analysis-api.js" */
import { draw, find } from "../shared/dom.js";

const graph = find("#graph", SVGSVGElement);
const { width: WIDTH, height: HEIGHT } = graph.viewBox.baseVal;
/** Room for the dots at the edges. */
const MARGIN = 4;

/** @type {(ply: number, review: Review) => number} */
const xOf = (ply, { moves }) => MARGIN + (ply / moves.length) * (WIDTH - 2 * MARGIN);

/** @type {(chances: number) => number} */
const yOf = (chances) => MARGIN + (1 - chances / 100) * (HEIGHT - 2 * MARGIN);

/**
 * @param {Review} review
 * @param {number} shownPly Negative in a variation.
 * @param {(ply: number) => void} onChoose
 */
export function drawGraph(review, shownPly, onChoose) {
  const heights = [review.startChances, ...review.moves.map(({ chances }) => chances)].map(yOf);
  const curve = heights.map((y, ply) => [xOf(ply, review), y]);
  const points = [[0, HEIGHT], [0, heights[0]], ...curve, [WIDTH, heights.at(-1)], [WIDTH, HEIGHT]].join(" ");
  const dots = review.moves.flatMap(({ fault }, index) =>
    fault ? [draw("circle", { class: fault.judgement, cx: curve[index + 1][0], cy: curve[index + 1][1], r: 3.5 })] : [],
  );
  const x = xOf(shownPly, review);
  const cursor = shownPly < 0 ? [] : [draw("line", { class: "cursor", x1: x, x2: x, y1: 0, y2: HEIGHT })];
  const level = draw("line", { x1: 0, x2: WIDTH, y1: yOf(50), y2: yOf(50) });
  graph.replaceChildren(draw("polygon", { points }), level, ...cursor, ...dots);
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const distances = curve.map(([place]) => Math.abs(place - ((clientX - left) / width) * WIDTH));
    onChoose(distances.indexOf(Math.min(...distances)));
  };
}
