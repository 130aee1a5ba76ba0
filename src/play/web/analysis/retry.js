// Try again: sets up each of a review's mistakes, and has the club judge another move.

/**
 * @import { Board } from "../board/board.js"
 * @import { Fault } from "../shared/analysis-api.js"
 * @import { Step } from "../shared/api.js"
 * @import { Desk } from "./desk.js"
 * @import { ReviewPanel } from "./review.js"
 */
import { arrow } from "../board/drawings.js";
import { moverOf } from "../board/notation.js";
import { Latest, attempt } from "../shared/analysis-api.js";
import { byId, enable, setText } from "../shared/dom.js";
import { onClick } from "../shared/feedback.js";
import { capitalise, numbered, writeLine } from "../shared/wording.js";

/** @type {(fault: Fault) => string} */
const named = ({ judgement }) => `${judgement === "inaccuracy" ? "an" : "a"} ${judgement}`;

export class Retry {
  #desk;
  #board;
  #review;
  #work = new Latest();
  #place = 0;

  /**
   * @param {Desk} desk
   * @param {Board} board
   * @param {ReviewPanel} review
   */
  constructor(desk, board, review) {
    this.#desk = desk;
    this.#board = board;
    this.#review = review;
    onClick("try-again", () => this.#pose(0));
    onClick("retry-next", () => this.#pose(this.#place + 1));
    onClick("retry-stop", () => this.#stop());
    onClick("retry-answer", () => {
      const { better } = this.#tasks[this.#place].fault;
      this.#say(`Best was ${writeLine(better)}.`, better[0], "best");
    });
    desk.watch(() => {
      byId("retry").hidden = desk.mode !== "retry";
      enable({ "try-again": this.#tasks.length > 0 });
      if (desk.mode !== "retry") this.#say("");
    });
  }

  /** Against the computer, only the person's mistakes. */
  get #tasks() {
    const { tree, person } = this.#desk;
    const all = [...(this.#review.findings?.faults ?? [])].map(([index, fault]) => ({ played: tree.nodes[index], fault }));
    return all.filter(({ played }) => !person || moverOf(played) === person);
  }

  /** @param {Step} step */
  async judge(step) {
    const { played, fault } = this.#tasks[this.#place];
    this.#board.select(undefined);
    if (step.fen === played.fen) return this.#say("That is the move from the game. Look for another.", step, "bad");
    if (step.fen === fault.better[0].fen) return this.#say(`${step.san} is the best move.`, step, "best");
    const signal = this.#say(`Checking ${step.san}…`, step, "plain");
    const found = (await attempt(this.#desk.node.fen, step.uci, signal)).moves[0].fault;
    if (!found) return this.#say(`${step.san} is a good move.`, step, "best");
    return this.#say(`${step.san} is ${named(found)}. ${found.reason ?? ""} Look for another.`, step, "bad");
  }

  /** @param {number} place */
  #pose(place) {
    const tasks = this.#tasks;
    if (place >= tasks.length) return this.#stop();
    const { played, fault } = tasks[place];
    this.#place = place;
    this.#desk.bottom = moverOf(played);
    this.#desk.turnTo("retry", played.parent);
    setText(byId("retry-title"), `Try again, ${place + 1} of ${tasks.length}`);
    setText(byId("retry-task"), `${numbered(played)} was ${named(fault)}. Find a better move for ${capitalise(moverOf(played))}.`);
    setText(byId("retry-next"), place + 1 < tasks.length ? "Next" : "Done");
    this.#say("", played, "bad");
    byId("retry-title").focus({ preventScroll: true });
    byId("board").scrollIntoView({ block: "start" });
  }

  #stop() {
    this.#desk.turnTo("review");
    byId("try-again").focus({ preventScroll: true });
  }

  /**
   * Replaces the verdict, and stops any that is being made.
   * @param {string} text
   * @param {Step} [step]
   * @param {"best" | "bad" | "plain"} [tone]
   */
  #say(text, step, tone = "plain") {
    setText(byId("retry-verdict"), text);
    this.#board.annotate("retry", step ? [arrow(step, tone)] : []);
    return this.#work.renew();
  }
}
