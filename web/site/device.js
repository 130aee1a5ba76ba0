// What the site adds to every screen: working offline, and a warning when games cannot be stored.

import { warn } from "../shared/feedback.js";
import { storage } from "./club.js";

const WARNING_MILLISECONDS = 10_000;
const PAUSE_MILLISECONDS = 120_000;

let lastWarning = -Infinity;
storage.addEventListener("failure", (event) => {
  if (performance.now() - lastWarning < PAUSE_MILLISECONDS) return;
  lastWarning = performance.now();
  const { name } = /** @type {CustomEvent} */ (event).detail ?? {};
  const cause = name === "QuotaExceededError" ? "This device's storage is full" : "This browser does not let the page store anything";
  setTimeout(warn(`${cause}. You can play on, but export your games under Games before you leave the page.`), WARNING_MILLISECONDS);
});

// Without it the site still works, but only online.
navigator.serviceWorker?.register("service-worker.js").catch((error) => console.warn("the site cannot be kept for offline use:", error));

// Browsers may otherwise clear the games to make room. Some ask the player, so only an installed page does this.
if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist();
