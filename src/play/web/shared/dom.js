// Small helpers for finding and making elements. Text only ever enters the page as text nodes.

/** @typedef {Record<string, string | number>} Attributes */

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
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const make = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Node[]) => SVGElement} */
export const draw = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(name: string) => SVGElement} */
export const icon = (name) => draw("svg", { class: "icon", "aria-hidden": "true" }, draw("use", { href: `#${name}-icon` }));

/**
 * Leaves equal text alone, which spares a layout and keeps a screen reader from repeating it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Record<string, boolean>} buttons Whether each can be pressed, by its id. */
export function enable(buttons) {
  for (const [id, isEnabled] of Object.entries(buttons)) find(`#${id}`, HTMLButtonElement).disabled = !isEnabled;
}

/**
 * `scrollIntoView` would also scroll the page, and on a phone take the board away.
 * @param {HTMLElement} scroller
 * @param {HTMLElement | undefined} current
 */
export function markCurrent(scroller, current) {
  const marked = scroller.querySelector("[aria-current]") ?? undefined;
  if (marked === current) return;
  marked?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
  requestAnimationFrame(() => (scroller.scrollTop = (current?.offsetTop ?? 0) - scroller.clientHeight / 2));
}
