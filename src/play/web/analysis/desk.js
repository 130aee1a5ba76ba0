// The game on the analysis board, and the node that is shown. The club makes every change to it.

/**
 * @import { Action, Tree, Way } from "../shared/analysis-api.js"
 * @import { Color } from "../shared/api.js"
 *
 * @typedef {"lines" | "review" | "reviewing" | "retry" | "briefing"} Mode What the screen is busy with.
 */
import { opposite } from "../board/notation.js";
import { edit } from "../shared/analysis-api.js";
import { clearErrors } from "../shared/feedback.js";
import { Watched } from "../shared/watched.js";

export class Desk extends Watched {
  /** The game before each change. @type {Tree[]} */
  #past = [];
  /** @type {Mode} */
  mode = "lines";

  /**
   * @param {Tree} tree
   * @param {Color | null} person The side that a person played against the computer.
   */
  constructor(tree, person) {
    super();
    this.tree = tree;
    this.index = tree.node;
    this.person = person;
    /** @type {Color} */
    this.bottom = person ?? "white";
  }

  get node() {
    return this.tree.nodes[this.index];
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** The nodes of the moves that were played. */
  get mainLine() {
    return this.tree.nodes.flatMap(({ depth }, index) => (index > 0 && depth === 0 ? [index] : []));
  }

  /** The moves to the shown node, from the start or the last null move. @returns {Way} */
  get way() {
    const moves = [];
    let { node } = this;
    for (; node.uci; node = this.tree.nodes[node.parent]) moves.push(node.uci);
    return { fen: node.fen, moves: moves.reverse() };
  }

  /**
   * The node that follows another in its line.
   * @param {number} index
   */
  after(index) {
    const next = this.tree.nodes.findIndex(({ parent }, child) => child > 0 && parent === index);
    return next < 0 ? undefined : next;
  }

  /** @param {number} index */
  goTo(index) {
    if (this.mode === "retry") this.mode = "review";
    this.index = index;
    clearErrors();
    this.announce();
  }

  /**
   * @param {Mode} mode
   * @param {number} [index]
   */
  turnTo(mode, index = this.index) {
    [this.mode, this.index] = [mode, index];
    this.announce();
  }

  flip() {
    this.bottom = opposite(this.bottom);
    this.announce();
  }

  /** @param {string} pgn */
  open(pgn) {
    return this.inTurn(async () => {
      const tree = await edit(pgn);
      [this.person, this.mode] = [null, "lines"];
      this.#replace(tree);
    });
  }

  /**
   * Changes the game at a node, unless another change has renumbered the nodes meanwhile.
   * @param {Action} action
   * @param {number} [index]
   */
  change(action, index = this.index) {
    const { pgn } = this.tree;
    return this.inTurn(async () => {
      if (pgn === this.tree.pgn) this.#replace(await edit(pgn, index, action));
    });
  }

  undo() {
    return this.inTurn(() => {
      this.tree = this.#past.pop() ?? this.tree;
      this.goTo(this.tree.node);
    });
  }

  /** @param {Tree} tree */
  #replace(tree) {
    if (tree.pgn !== this.tree.pgn) {
      this.#past.push({ ...this.tree, node: this.index });
      this.tree = tree;
    }
    this.goTo(tree.node);
  }
}
