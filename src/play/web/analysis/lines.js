// The engine's lines for the shown position, with the evaluation bar and the arrows.

/**
 * @import { Board } from "../board/board.js"
 * @import { Lines } from "../shared/analysis-api.js"
 * @import { Step } from "../shared/api.js"
 * @import { Desk } from "./desk.js"
 */
import { arrow } from "../board/drawings.js";
import { Latest, lines } from "../shared/analysis-api.js";
import { byId, find, make, setText } from "../shared/dom.js";
import { button, complain } from "../shared/feedback.js";
import { recall, remember } from "../shared/preferences.js";
import { writeLine } from "../shared/wording.js";

const ROWS = 3;

/**
 * @param {Desk} desk
 * @param {Board} board
 */
export function setUpLines(desk, board) {
  const [toggle, work] = [find("#engine", HTMLInputElement), new Latest()];
  const rows = Array.from({ length: ROWS }, () => new Row((step) => desk.change({ play: [step.uci] })));
  byId("lines").append(...rows.map(({ element }) => make("li", {}, element)));
  /** @type {Lines | undefined} */
  let latest;
  /** @param {Lines} [found] */
  const show = (found) => {
    latest = found;
    rows.forEach((row, index) => row.show(found?.lines[index]));
    setText(byId("depth"), found ? (found.outcome ?? `Depth ${found.depth}`) : "");
    setText(byId("score"), found?.lines[0]?.score ?? "");
    if (found) showChances(found.chances);
    // The other modes draw arrows of their own.
    const arrowed = desk.mode === "lines" ? (found?.lines ?? []) : [];
    board.annotate("lines", arrowed.map(({ moves }, rank) => arrow(moves[0], rank === 0 ? "best" : "good")).reverse());
  };

  let searched = "";
  const update = () => {
    const isWanted = toggle.checked && !document.hidden && desk.mode !== "retry" && desk.mode !== "reviewing";
    const subject = isWanted ? JSON.stringify(desk.way) : "";
    byId("evaluation").classList.toggle("idle", !isWanted);
    if (subject === searched) return show(latest);
    searched = subject;
    const signal = work.renew();
    show();
    if (isWanted) lines(desk.way, signal, show).then(show, complain);
  };
  toggle.checked = recall("engine") !== "false";
  toggle.addEventListener("change", () => {
    remember("engine", `${toggle.checked}`);
    update();
  });
  document.addEventListener("visibilitychange", update);
  desk.watch(update);
}

/** @param {number} chances */
function showChances(chances) {
  byId("evaluation").setAttribute("aria-valuenow", `${Math.round(chances)}`);
  byId("evaluation").style.setProperty("--chances", `${chances}%`);
}

/** A line, which plays its first move. It outlives each update, so that it keeps the focus. */
class Row {
  #score = make("strong", {});
  #moves = make("span", {});
  /** @type {Step | undefined} */
  #first;
  /** The line may change under a finger, which means the move that it came down on. @type {Step | undefined} */
  #pressed;

  /** @param {(step: Step) => unknown} onPlay */
  constructor(onPlay) {
    const play = () => {
      const step = this.#pressed ?? this.#first;
      this.#pressed = undefined;
      return step && onPlay(step);
    };
    this.element = button({ class: "quiet" }, play, this.#score, this.#moves);
    this.element.addEventListener("pointerdown", () => (this.#pressed = this.#first));
    this.element.addEventListener("keydown", () => (this.#pressed = undefined));
  }

  /** @param {Lines["lines"][number]} [line] */
  show(line) {
    this.#first = line?.moves[0];
    if (!line) this.#pressed = undefined;
    this.element.setAttribute("aria-disabled", `${!line}`);
    setText(this.#score, line?.score ?? "");
    setText(this.#moves, line ? writeLine(line.moves) : "–");
  }
}
