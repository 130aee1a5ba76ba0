// Opening dialogs, and asking the player to choose.

import { byId, find, make } from "./dom.js";

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => find(`#${id}-dialog`, HTMLDialogElement);

/**
 * @template T
 * @param {string} question
 * @param {{ value: T, label: string, picture?: Node }[]} options
 * @returns {Promise<T | undefined>} Nothing if the player backs out.
 */
export function choose(question, options) {
  const box = dialog("choice");
  const buttons = options.map(({ label, picture }, index) =>
    make("button", { value: `${index}`, "aria-label": label }, picture ?? label),
  );
  byId("choice-title").textContent = question;
  byId("choice-options").replaceChildren(...buttons);
  box.returnValue = "";
  box.showModal();
  buttons[0].focus();
  return new Promise((resolve) => {
    const answer = () => resolve(options[parseInt(box.returnValue)]?.value);
    box.addEventListener("close", answer, { once: true });
  });
}
