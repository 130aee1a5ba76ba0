// The moves in SAN. Only what has changed is redrawn, so a long game stays as quick as a short one.

/**
 * @import { Step } from "../shared/api.js"
 * @import { Table } from "./table.js"
 */
import { moverOf, numberOf } from "../board/notation.js";
import { byId, make, markCurrent } from "../shared/dom.js";
import { button } from "../shared/feedback.js";
import { describeMove } from "../shared/wording.js";

const list = byId("moves");
/** One for each ply. @type {{ step: Step, element: HTMLElement }[]} */
const entries = [];

/** @param {Table} table */
export function setUpMoveList(table) {
  table.watch(() => {
    const { moves } = table.game;
    const firstChange = entries.findIndex(({ step }, ply) => step.fen !== moves[ply]?.fen || step.san !== moves[ply].san);
    while (firstChange >= 0 && entries.length > firstChange) removeLast();
    for (const step of moves.slice(entries.length)) add(step, table);
    markCurrent(byId("move-scroller"), entries[table.shownPly - 1]?.element);
  });
}

function removeLast() {
  entries.pop()?.element.remove();
  list.querySelector("li:empty")?.remove();
}

/**
 * @param {Step} step
 * @param {Table} table
 */
function add(step, table) {
  const ply = entries.length;
  const attributes = { class: `quiet by-${moverOf(step)}`, tabindex: "-1", "aria-label": `${step.san}, ${describeMove(step)}` };
  const element = button(attributes, () => table.showPly(ply + 1), step.san);
  if (ply === 0 || moverOf(step) === "white") list.append(make("li", { "data-number": numberOf(step) }));
  list.lastElementChild?.append(element);
  entries.push({ step, element });
}
