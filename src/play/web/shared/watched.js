// State that the parts of a screen follow, and change one request at a time.

export class Watched extends EventTarget {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * Calls `listener` now and after every change.
   * @param {() => void} listener
   */
  watch(listener) {
    this.addEventListener("change", listener);
    listener();
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Runs actions in order, so that their answers arrive in order.
   * @template T
   * @param {() => T | Promise<T>} action
   */
  inTurn(action) {
    const done = this.#queue.then(action);
    this.#queue = done.catch(() => {});
    return done;
  }
}
