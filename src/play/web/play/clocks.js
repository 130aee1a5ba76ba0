// The clocks and the study time. The club keeps the time; this only counts down between readings.

/** @import { Table } from "./table.js" */
import { fenAt, opposite, turnOf } from "../board/notation.js";
import { byId, find, setText } from "../shared/dom.js";
import { complain, onClick } from "../shared/feedback.js";

const REDRAW_MILLISECONDS = 100;
const READING_MILLISECONDS = 2000;
const LOW_MILLISECONDS = 10_000;

/** @param {Table} table */
export function setUpClocks(table) {
  let [redrawTimer, readingTimer] = [0, 0];
  const draw = () => {
    clearTimeout(redrawTimer);
    showClocks(table);
    if (table.clock?.state === "running") redrawTimer = setTimeout(draw, REDRAW_MILLISECONDS);
  };
  const read = () =>
    table.refresh().catch((error) => {
      table.holdClock();
      complain(error);
    }).finally(planReading);
  const planReading = () => {
    clearTimeout(readingTimer);
    const { clock, game } = table;
    if (!clock || clock.state === "still") return;
    const untilZero = clock.left[table.isStudying ? "study" : turnOf(fenAt(game))];
    readingTimer = setTimeout(read, Math.min(READING_MILLISECONDS, untilZero + REDRAW_MILLISECONDS));
  };
  /** @type {unknown} */
  let reading;
  let seenId = 0;
  table.watch(() => {
    const { id, clock } = table.game;
    draw();
    // Whoever sees the position is on the clock at once.
    if (id !== seenId && clock?.state === "interrupted") read();
    else if (clock !== reading) planReading();
    [seenId, reading] = [id, clock];
  });
  document.addEventListener("visibilitychange", () => table.clock && !document.hidden && read());
  onClick("end-study", () => table.ask("end-study"));
}

/** @param {Table} table */
function showClocks({ clock, game, bottomColor, isStudying }) {
  for (const [id, color] of /** @type {const} */ ([["bottom", bottomColor], ["top", opposite(bottomColor)]])) {
    const face = find(`#${id}-player .clock`, HTMLElement);
    face.hidden = !clock;
    if (!clock) continue;
    setText(face, writeTime(clock.left[color]));
    face.classList.toggle("running", clock.state === "running" && !isStudying && color === turnOf(fenAt(game)));
    face.classList.toggle("low", clock.left[color] < LOW_MILLISECONDS);
  }
  byId("study").hidden = !isStudying;
  if (clock) setText(byId("study-left"), writeTime(clock.left.study));
}

/** @param {number} milliseconds */
function writeTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = milliseconds < LOW_MILLISECONDS ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}${tenths}`;
}
