// Running what the player asks for, and saying what came of it. A message goes with its cause.

import { isRefusal } from "./api.js";
import { byId, find, make } from "./dom.js";
import { connection } from "./transport.js";
import { explain } from "./wording.js";

const TOAST_MILLISECONDS = 4000;

/**
 * @param {string} message
 * @returns {() => void} Takes it away.
 */
export function warn(message) {
  const text = new Text(message);
  byId("toast").replaceChildren(text);
  return () => text.remove();
}

/** @param {string} message */
export function toast(message) {
  const dismiss = warn(message);
  setTimeout(dismiss, TOAST_MILLISECONDS);
  return dismiss;
}

/**
 * @param {unknown} error
 * @param {() => void} dismiss
 */
function dismissOnceReached(error, dismiss) {
  if (isRefusal(error, "unreachable")) connection.addEventListener("answer", dismiss, { once: true });
}

/** @type {(error: unknown) => void} */
export const complain = (error) => dismissOnceReached(error, toast(explain(error)));

/** @param {ParentNode} [parent] */
export function clearErrors(parent = document) {
  for (const reason of parent.querySelectorAll(".error")) reason.replaceChildren();
}

/**
 * @param {string | Element} target An element or its id.
 * @param {() => unknown} action
 */
export function onClick(target, action) {
  const element = typeof target === "string" ? byId(target) : target;
  element.addEventListener("click", () => Promise.resolve(action()).catch(complain));
}

/** @type {(attributes: Record<string, string>, action: () => unknown, ...label: (Node | string)[]) => HTMLElement} */
export function button(attributes, action, ...label) {
  const element = make("button", attributes, ...label);
  onClick(element, action);
  return element;
}

/**
 * Shows why something that was entered in a form is refused.
 * @param {HTMLElement} form
 * @param {unknown} error
 */
export function showError(form, error) {
  const text = new Text(explain(error));
  find(".error", HTMLElement, form).replaceChildren(text);
  dismissOnceReached(error, () => text.remove());
}

/**
 * Hands over a form's one text. If that is refused, it stays in the field, above the reason.
 * @param {string} id
 * @param {(text: string) => Promise<unknown>} action
 */
export function onSubmit(id, action) {
  const form = byId(id);
  const field = form.querySelector("textarea") ?? find("input", HTMLInputElement, form);
  field.addEventListener("input", () => clearErrors(form));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = field.value;
    if (!text.trim()) return;
    // Clearing first leaves a second Enter nothing to send.
    field.value = "";
    clearErrors(form);
    await action(text).catch((error) => {
      field.value ||= text;
      showError(form, error);
    });
  });
}

/**
 * @param {string} what
 * @param {string} text
 */
export async function copy(what, text) {
  await navigator.clipboard.writeText(text);
  toast(`${what} copied`);
}

/** @param {{ name: string, text: string }} file */
export function download({ name, text }) {
  const type = name.endsWith(".pgn") ? "application/x-chess-pgn" : "application/json";
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
