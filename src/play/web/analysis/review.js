// The review of the main line: its graph, its accuracy, and the verdict on the shown move.

/**
 * @import { Board } from "../board/board.js"
 * @import { Mark } from "../board/drawings.js"
 * @import { Fault, Review } from "../shared/analysis-api.js"
 * @import { Desk } from "./desk.js"
 *
 * @typedef {{ review: Review, line: number[], faults: Map<number, Fault> }} Findings A review, by the tree's nodes.
 */
import { arrow } from "../board/drawings.js";
import { COLORS, moverOf } from "../board/notation.js";
import * as api from "../shared/analysis-api.js";
import { byId, enable, make, setText } from "../shared/dom.js";
import { complain, onClick } from "../shared/feedback.js";
import { capitalise, explain, numbered, writeLine } from "../shared/wording.js";
import { drawGraph } from "./graph.js";

const JUDGEMENTS = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };

export class ReviewPanel {
  #desk;
  #board;
  #work = new api.Latest();
  /** @type {Review | undefined} */
  #review;
  /** The positions of the main line, which are what a review is about. */
  #subject = "";
  /** @type {unknown} */
  #tree;
  #problem = "";
  /** @type {Findings | undefined} */
  findings;

  /**
   * @param {Desk} desk
   * @param {Board} board
   */
  constructor(desk, board) {
    this.#desk = desk;
    this.#board = board;
    onClick("show-review", () => (byId("review").hidden || (desk.mode === "review" && !this.#review) ? this.open() : desk.turnTo("lines")));
    onClick("next-fault", () => {
      const nodes = [...(this.findings?.faults.keys() ?? [])];
      desk.goTo(nodes.find((index) => index > desk.index) ?? nodes[0]);
    });
    onClick("show-better", () => this.#showBetter());
    desk.watch(() => this.#update());
  }

  open() {
    const desk = this.#desk;
    this.#problem = "";
    if (this.#review || desk.mainLine.length === 0) return desk.turnTo("review");
    /** @param {number} share */
    const showProgress = (share) => byId("review-progress").setAttribute("value", `${share}`);
    showProgress(0);
    desk.turnTo("reviewing");
    api.review(desk.tree.pgn, this.#work.renew(), showProgress)
      .then((review) => this.#take(review), (error) => (this.#problem = explain(error)))
      .then(() => desk.turnTo("review"));
  }

  async #showBetter() {
    const desk = this.#desk;
    const [better, { parent }] = [this.findings?.faults.get(desk.index)?.better ?? [], desk.node];
    await desk.change({ play: better.map(({ uci }) => uci) }, parent);
    // The line is there now, so this only goes to its first move.
    await desk.change({ play: [better[0].uci] }, parent);
  }

  /** @param {Review | undefined} review */
  #take(review) {
    this.#review = review;
    const line = this.#desk.mainLine;
    /** @type {[number, Fault][]} */
    const faults = review?.moves.flatMap(({ fault }, ply) => (fault ? [[line[ply], fault]] : [])) ?? [];
    this.findings = review && { review, line: [0, ...line], faults: new Map(faults) };
  }

  #followTree() {
    const desk = this.#desk;
    const subject = [0, ...desk.mainLine].map((index) => desk.tree.nodes[index].fen).join();
    const isSame = subject === this.#subject;
    [this.#tree, this.#subject] = [desk.tree, subject];
    this.#take(isSame ? this.#review : undefined);
    if (isSame) return;
    if (desk.mode === "reviewing") desk.mode = "review";
    api.keptReview(desk.tree.pgn).then((kept) => {
      if (!kept || subject !== this.#subject) return;
      this.#take(kept);
      desk.announce();
    }, complain);
  }

  #update() {
    const desk = this.#desk;
    if (desk.tree !== this.#tree) this.#followTree();
    const [{ mode }, { findings }] = [desk, this];
    if (mode !== "reviewing") this.#work.renew();
    byId("review").hidden = mode === "lines" || mode === "briefing";
    byId("show-review").setAttribute("aria-expanded", `${!byId("review").hidden}`);
    byId("review-progress").hidden = mode !== "reviewing";
    byId("report").hidden = mode !== "review" || !findings;
    setText(byId("review-note"), this.#note());
    const fault = mode === "review" ? findings?.faults.get(desk.index) : undefined;
    /** @type {Mark[]} */
    const marks = fault ? [arrow(desk.node, "bad"), arrow(fault.better[0], "best")] : [];
    this.#board.annotate("review", [...marks, ...(fault?.squares ?? []).map((from) => /** @type {Mark} */ ({ from, tone: "plain" }))]);
    if (!findings || mode !== "review") return;
    drawGraph(findings.review, findings.line.indexOf(desk.index), (ply) => desk.goTo(findings.line[ply]));
    this.#showTable(findings);
    setText(byId("verdict"), fault ? this.#verdict(fault) : findings.faults.size > 0 ? "" : "No move went wrong.");
    enable({ "show-better": fault !== undefined, "next-fault": findings.faults.size > 0 });
  }

  #note() {
    if (this.#desk.mode === "reviewing") return "Reviewing the game…";
    if (this.findings) return "";
    const isEmpty = this.#desk.mainLine.length === 0;
    return this.#problem || (isEmpty ? "Make some moves, or open a game." : "Press Review to review these moves.");
  }

  /** @param {Fault} fault */
  #verdict({ judgement, mark, reason, better }) {
    return `${numbered(this.#desk.node)}${mark} ${capitalise(judgement)}. ${reason ?? ""} Better was ${writeLine(better.slice(0, 5))}.`;
  }

  /** @param {Findings} findings */
  #showTable({ review, faults }) {
    /** @type {(name: string, style: string, cells: string[]) => HTMLElement} */
    const row = (name, style, cells) =>
      make("tr", {}, make("th", { scope: "row", class: style }, name), ...cells.map((cell) => make("td", {}, cell)));
    /** @type {(judgement: string, color: string) => number} */
    const total = (judgement, color) =>
      [...faults].filter(([index, fault]) => fault.judgement === judgement && moverOf(this.#desk.tree.nodes[index]) === color).length;
    const accuracies = [review.whiteAccuracy, review.blackAccuracy].map((share) => (share === null ? "–" : `${Math.round(share)}%`));
    byId("accuracy").replaceChildren(
      make("tr", {}, make("td", {}), ...COLORS.map((color) => make("th", { scope: "col" }, capitalise(color)))),
      row("Accuracy", "", accuracies),
      ...Object.entries(JUDGEMENTS).map(([judgement, name]) => row(name, judgement, COLORS.map((color) => `${total(judgement, color)}`))),
    );
  }
}
