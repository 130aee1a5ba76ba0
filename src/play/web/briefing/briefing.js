// The briefing on a position: notes by topic, and the marks of the chosen note on the board.

/**
 * @import { Board } from "../board/board.js"
 * @import { Briefing, Note } from "../shared/analysis-api.js"
 */
import { Latest, briefing } from "../shared/analysis-api.js";
import { byId, make } from "../shared/dom.js";
import { button } from "../shared/feedback.js";
import { explain } from "../shared/wording.js";

/** Where the marks of all notes would be a tangle, the first note is chosen. */
const TOPICS = /** @type {const} */ ([
  { key: "moves", name: "Moves", none: "There is no move to make.", showsAll: true },
  { key: "pawns", name: "Pawns", none: "Every pawn is defended.", showsAll: true },
  { key: "castling", name: "Castling", none: "Neither side can castle any more.", showsAll: false },
  { key: "traps", name: "Traps", none: "No natural move was found that loses material.", showsAll: false },
]);

export class BriefingPanel {
  #board;
  #element = byId("briefing");
  #work = new Latest();
  /** @type {string | undefined} */
  #fen;
  /** @type {(typeof TOPICS)[number]} */
  #topic = TOPICS[0];

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  get isOpen() {
    return this.#fen !== undefined;
  }

  /** @param {string | undefined} fen Nothing closes it. */
  show(fen) {
    if (fen === this.#fen) return;
    this.#fen = fen;
    const signal = this.#work.renew();
    this.#board.annotate("briefing", []);
    this.#element.hidden = !fen;
    byId("show-briefing").setAttribute("aria-expanded", `${this.isOpen}`);
    if (!fen) return;
    const bar = make("progress", { "aria-label": "Briefing", value: 0 });
    this.#element.replaceChildren(bar);
    briefing(fen, signal, (share) => bar.setAttribute("value", `${share}`)).then(
      (notes) => this.#fill(notes),
      (error) => this.#element.replaceChildren(make("p", { class: "note", role: "alert" }, explain(error))),
    );
  }

  /** @param {Briefing} notes */
  #fill(notes) {
    const list = make("ul", {});
    const tabs = TOPICS.map((topic) => {
      const radio = make("input", { type: "radio", name: "topic", ...(topic === this.#topic && { checked: "" }) });
      radio.addEventListener("change", () => {
        this.#topic = topic;
        this.#list(list, notes[topic.key]);
      });
      return make("label", {}, radio, topic.name);
    });
    this.#element.replaceChildren(make("div", { class: "segments", role: "radiogroup", "aria-label": "Topic" }, ...tabs), list);
    this.#list(list, notes[this.#topic.key]);
  }

  /**
   * @param {HTMLElement} list
   * @param {Note[]} notes
   */
  #list(list, notes) {
    /** @param {Note} [chosen] */
    const choose = (chosen) => {
      buttons.forEach((element, index) => element.setAttribute("aria-pressed", `${notes[index] === chosen}`));
      this.#board.annotate("briefing", (chosen ? [chosen] : notes).flatMap(({ marks }) => marks));
    };
    const buttons = notes.map((note) =>
      button({ class: "quiet" }, () => choose(note), make("strong", {}, note.heading), make("span", {}, note.text)),
    );
    const rows = buttons.length > 0 ? buttons : [make("p", { class: "note" }, this.#topic.none)];
    list.replaceChildren(...rows.map((row) => make("li", {}, row)));
    choose(this.#topic.showsAll ? undefined : notes[0]);
  }
}
