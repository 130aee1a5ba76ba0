// What every screen has: sprites, the theme, dialogs, and keys that step through the moves.

import { setUpDialogs } from "./dialogs.js";
import { byId } from "./dom.js";
import { guardAgainstDoubleClicks } from "./double-clicks.js";
import { onClick } from "./feedback.js";
import { remember } from "./preferences.js";

export function setUpFrame() {
  setUpTheme();
  setUpDialogs();
  guardAgainstDoubleClicks();
  return Promise.all(["board/pieces.svg", "shared/icons.svg"].map(loadSprites));
}

/**
 * Browsers apply gradients only to symbols that are part of the page itself.
 * @param {string} address
 */
async function loadSprites(address) {
  const source = await (await fetch(address)).text();
  byId("sprites").append(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
}

/** Follows the system until the player chooses. */
function setUpTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const show = () => byId("theme").setAttribute("aria-pressed", `${isDark()}`);
  show();
  system.addEventListener("change", show);
  onClick("theme", () => {
    dataset.theme = isDark() ? "light" : "dark";
    remember("theme", dataset.theme);
    show();
  });
}

/** @param {Record<"first" | "back" | "forward" | "last", () => void>} steps By the id of their button. */
export function setUpStepping(steps) {
  for (const [id, step] of Object.entries(steps)) onClick(id, step);
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = { ArrowLeft: steps.back, ArrowRight: steps.forward };
  document.addEventListener("keydown", (event) => {
    const selector = "input:not(:placeholder-shown, [type=checkbox]), textarea, select, dialog";
    const isTaken = event.target instanceof Element && event.target.closest(selector);
    if (!isTaken && !event.defaultPrevented && !event.altKey && !event.metaKey) keys[event.key]?.();
  });
}
