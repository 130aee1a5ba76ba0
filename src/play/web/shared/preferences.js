// Choices that this browser remembers. Games and points are the server's business.

/** @typedef {"theme" | "askPromotion" | "options" | "training" | "engine"} Preference */

/** @param {Preference} name */
export function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/**
 * @param {Preference} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // With storage blocked, a choice lasts until the page is closed.
  }
}
