// The club's rows on the device. Each piece of work runs inside one transaction, which first
// catches up on what other tabs have stored, so that two tabs never overwrite each other.

/**
 * @import { Clubhouse } from "../npm/lib/generated/backrank.js"
 * @typedef {{ key: string, row: string, revision: number }} Entry
 */

const VERSION = 1;
/** Several sites can share an origin, below different paths. */
const NAME = `backrank ${new URL("..", import.meta.url).pathname}`;

export class Store {
  #house;
  #onFailure;
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  #revision = 0;
  /** Rows that wait for the device to take them. @type {Map<string, string>} */
  #unsaved = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Clubhouse} house
   * @param {(error: unknown) => void} onFailure Hears that changes could not be stored.
   */
  constructor(house, onFailure) {
    this.#house = house;
    this.#onFailure = onFailure;
  }

  /**
   * Answers once the work's changes are on the device or, if that fails, held in memory.
   * @param {() => string} work
   */
  run(work) {
    const turn = this.#queue.then(() => this.#attempt(work));
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /** @param {() => string} work */
  async #attempt(work) {
    /** @type {string | undefined} */
    let answer;
    const perform = () => {
      answer = work();
      for (const [key, row] of JSON.parse(this.#house.takeChanges())) this.#unsaved.set(key, row);
      return answer;
    };
    try {
      await this.#transact(perform);
    } catch (error) {
      // A phone may close the connection while the page is in the background.
      this.#database?.then((database) => database.close(), () => {});
      this.#database = undefined;
      answer ??= perform();
      if (this.#unsaved.size) this.#onFailure(error);
    }
    return /** @type {string} */ (answer);
  }

  /** @param {() => unknown} perform */
  async #transact(perform) {
    const transaction = (await (this.#database ??= open())).transaction("rows", "readwrite", { durability: "strict" });
    const rows = transaction.objectStore("rows");
    const news = rows.index("revision").getAll(IDBKeyRange.lowerBound(this.#revision, true));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      news.onsuccess = () => {
        try {
          this.#catchUp(news.result);
          perform();
          for (const [key, row] of this.#unsaved) rows.put({ key, row, revision: this.#revision + 1 });
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
    });
    this.#revision += Math.sign(this.#unsaved.size);
    this.#unsaved.clear();
  }

  /** @param {Entry[]} entries */
  #catchUp(entries) {
    for (const { key, row, revision } of entries) {
      if (!this.#unsaved.has(key)) this.#house.load(key, row);
      this.#revision = revision;
    }
  }
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore("rows", { keyPath: "key" }).createIndex("revision", "revision");
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}
