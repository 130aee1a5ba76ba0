// Opening and closing dialogs, and asking the player to choose.

import { byId, find, icon, make } from "./dom.js";
import { button, clearErrors } from "./feedback.js";

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => find(`#${id}-dialog`, HTMLDialogElement);

/** Every dialog closes by its cross, by Escape and by its backdrop. */
export function setUpDialogs() {
  for (const box of document.querySelectorAll("dialog")) {
    box.prepend(button({ class: "quiet close", "aria-label": "Close" }, () => box.close(), icon("close")));
    /** @param {MouseEvent} event */
    const isOutside = ({ target, x, y }) => {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      return target === box && (x < left || x > right || y < top || y > bottom);
    };
    // Selecting text may end outside, and is no click there.
    let wasPressedOutside = false;
    box.addEventListener("pointerdown", (event) => (wasPressedOutside = isOutside(event)));
    box.addEventListener("click", (event) => wasPressedOutside && isOutside(event) && box.close());
    box.addEventListener("close", () => clearErrors(box));
  }
}

/**
 * @template T
 * @param {string} question
 * @param {{ value: T, label: string, picture?: Node }[]} options
 * @param {string} [detail]
 * @returns {Promise<T | undefined>} Nothing if the player backs out.
 */
export function choose(question, options, detail = "") {
  const box = dialog("choice");
  const buttons = options.map(({ label, picture }, index) =>
    make("button", { value: index, "aria-label": label }, picture ?? label),
  );
  byId("choice-title").textContent = question;
  byId("choice-detail").textContent = detail;
  byId("choice-options").replaceChildren(...buttons);
  box.returnValue = "";
  box.showModal();
  buttons[0].focus();
  return new Promise((resolve) => {
    const answer = () => resolve(options[parseInt(box.returnValue)]?.value);
    box.addEventListener("close", answer, { once: true });
  });
}

/** @type {(question: string, no: string, yes: string, detail?: string) => Promise<boolean>} */
export const confirm = async (question, no, yes, detail) =>
  (await choose(question, [{ value: false, label: no }, { value: true, label: yes }], detail)) ?? false;

/**
 * Asks before help costs a game its points.
 * @param {import("./api.js").Game} game
 * @param {string} action What the button says.
 */
export const agreesToHelp = async ({ stake, result }, action) =>
  stake === 0 ||
  result !== null ||
  confirm("Play on without points?", "Keep the points", action, `With help, a win in this game no longer earns its ${stake} points.`);
