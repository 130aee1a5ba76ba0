// The moves with their variations and comments. A paragraph ends wherever the line changes.

/**
 * @import { TreeNode } from "../shared/analysis-api.js"
 * @import { Desk } from "./desk.js"
 * @import { ReviewPanel } from "./review.js"
 */
import { byId, make, markCurrent } from "../shared/dom.js";
import { button } from "../shared/feedback.js";
import { describeMove, numbered } from "../shared/wording.js";

/** Deeper variations are indented no further. */
const DEEPEST_INDENT = 6;

/**
 * @param {Desk} desk
 * @param {ReviewPanel} review
 */
export function setUpTreeView(desk, review) {
  /** @type {unknown[]} */
  let drawn = [];
  /** By node. @type {(HTMLElement | undefined)[]} */
  let buttons = [];
  desk.watch(() => {
    if (desk.tree !== drawn[0] || review.findings !== drawn[1]) buttons = drawTree(desk, review);
    drawn = [desk.tree, review.findings];
    markCurrent(byId("move-scroller"), buttons[desk.index]);
  });
  // Up and down go through the moves that are possible instead of this one.
  byId("move-scroller").addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || desk.index === 0) return;
    event.preventDefault();
    const siblings = desk.tree.nodes.flatMap(({ parent }, index) => (index > 0 && parent === desk.node.parent ? [index] : []));
    desk.goTo(siblings[siblings.indexOf(desk.index) + step] ?? desk.index);
  });
}

/**
 * @param {Desk} desk
 * @param {ReviewPanel} review
 */
function drawTree(desk, review) {
  /** @type {HTMLElement[]} */
  const paragraphs = [];
  const buttons = desk.tree.nodes.map((node, index, nodes) => {
    if (index === 0 && !node.comment) return undefined;
    const previous = nodes[index - 1];
    const isFirst = paragraphs.length === 0 || node.line !== previous.line;
    if (isFirst) paragraphs.push(paragraph(node));
    const fault = review.findings?.faults.get(index);
    const label = numbered(node, isFirst || previous.comment !== "") + (fault?.mark ?? node.mark);
    const spoken = [label, describeMove(node), fault?.judgement].filter(Boolean).join(", ");
    const attributes = { class: `quiet ${fault?.judgement ?? ""}`, tabindex: "-1", "aria-label": spoken };
    const element = index > 0 ? button(attributes, () => desk.goTo(index), label) : undefined;
    paragraphs.at(-1)?.append(element ?? "", node.comment && make("span", { class: "note" }, node.comment));
    return element;
  });
  byId("tree").replaceChildren(...paragraphs);
  return buttons;
}

/** @param {TreeNode} node */
function paragraph({ depth }) {
  const element = make("p", depth > 0 ? { class: "variation" } : {});
  element.style.setProperty("--depth", `${Math.min(depth, DEEPEST_INDENT)}`);
  return element;
}
