// The moves in SAN. Only what has changed is redrawn, so a long game stays as quick as a short one.

/**
 * @import { Step } from "./api.js"
 * @import { Table } from "./table.js"
 */
import { byId, make } from "./dom.js";
import { describeMove } from "./wording.js";

const list = byId("moves");
const scroller = byId("move-scroller");
/** One for each ply. @type {{ fen: string, button: HTMLElement }[]} */
const entries = [];

/** @param {Table} table */
export function setUpMoveList(table) {
  table.watch(() => {
    const { moves } = table.game;
    const firstChange = entries.findIndex(({ fen }, ply) => fen !== moves[ply]?.fen);
    while (firstChange >= 0 && entries.length > firstChange) removeLast();
    for (const step of moves.slice(entries.length)) add(step, table);
    mark(entries[table.shownPly - 1]?.button);
  });
}

function removeLast() {
  entries.pop()?.button.remove();
  if (entries.length % 2 === 0) list.lastElementChild?.remove();
}

/**
 * @param {Step} step
 * @param {Table} table
 */
function add(step, table) {
  const ply = entries.length;
  const attributes = { class: "quiet", tabindex: "-1", "aria-label": describeMove(step, ply) };
  const button = make("button", attributes, step.san);
  button.addEventListener("click", () => table.showPly(ply + 1));
  if (ply % 2 === 0) list.append(make("li", {}));
  list.lastElementChild?.append(button);
  entries.push({ fen: step.fen, button });
}

/** @param {HTMLElement | undefined} button */
function mark(button) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  button?.setAttribute("aria-current", "true");
  // `scrollIntoView` would also scroll the page, and on a phone take the board away.
  requestAnimationFrame(() => (scroller.scrollTop = (button?.offsetTop ?? 0) - scroller.clientHeight / 2));
}
