// Small helpers for finding and making elements. Text only ever enters the page as text nodes.

/** @import { Piece } from "./notation.js" */
import { explain } from "./wording.js";

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MILLISECONDS = 4000;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 */
export function find(selector, type, parent = document) {
  const element = parent.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Leaves equal text alone, which spares a layout and keeps a screen reader from repeating it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Piece} piece */
export function drawPiece({ color, role }) {
  const drawing = document.createElementNS(SVG, "svg");
  drawing.classList.add("piece", color, role);
  drawing.setAttribute("aria-hidden", "true");
  drawing.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${role}`);
  return drawing;
}

/**
 * Browsers apply gradients only to symbols that are part of the page itself.
 * @param {string} address
 */
export async function loadSprites(address) {
  const source = await (await fetch(address)).text();
  byId("sprites").append(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
}

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MILLISECONDS);
}

/** @type {(error: unknown) => void} */
export const complain = (error) => toast(explain(error));

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => Promise.resolve(action()).catch(complain));
}

/**
 * Hands over a form's one text. If that is refused, it stays in the field, above the reason.
 * @param {string} id
 * @param {(text: string) => Promise<unknown>} action
 */
export function onSubmit(id, action) {
  const form = byId(id);
  const input = find("input", HTMLInputElement, form);
  const reason = find(".error", HTMLElement, form);
  input.addEventListener("input", () => reason.replaceChildren());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    // Clearing first leaves a second Enter nothing to send.
    input.value = "";
    reason.replaceChildren();
    await action(text).catch((error) => {
      input.value ||= text;
      reason.textContent = explain(error);
    });
  });
}
