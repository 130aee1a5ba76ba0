// A worker's side of a `Remote`.

/**
 * @import { Lease } from "./lease.js"
 * @import { News, Order, Setup } from "./remote.js"
 * @typedef {{ shouldStop(): boolean, progress(json: string): void }} Listener
 * @typedef {{ search(json: string, listener: Listener): string, resume(listener: Listener): string | undefined }} Pausable
 * @typedef {(json: string, listener: Listener) => string | Promise<string>} Task
 */

import start, { Thinker } from "./generated/backrank.js";
import { holds } from "./lease.js";
import { builtin, isNode } from "./platform.js";

/** How long a search runs between looks at its lease. */
const SLICE_MILLISECONDS = 50;

let isStopped = false;
let endOfSlice = 0;
/** @type {Lease} */
let lease;

/** A pause loses the work on the current line, so a search takes one only if its lease seems to be gone. */
function shouldStop() {
  if (performance.now() < endOfSlice) return false;
  if (!holds(lease)) return true;
  endOfSlice = performance.now() + SLICE_MILLISECONDS;
  return false;
}

/**
 * Does the jobs that come, by name. Bundlers allow no top-level await in a worker.
 * @param {(setup: Setup) => Record<string, Task>} makeTasks
 */
export async function serve(makeTasks) {
  const port = isNode ? /** @type {never} */ ((await builtin("worker_threads")).parentPort) : self;
  const tell = (/** @type {News} */ news) => port.postMessage(news);
  /** @type {Listener} */
  const listener = { shouldStop, progress: (progress) => tell({ progress }) };
  /** @type {Promise<Record<string, Task>>} */
  let tasks;
  port.onmessage = async (/** @type {MessageEvent<Order>} */ { data: order }) => {
    isStopped = "stop" in order;
    if ("setup" in order) tasks = start({ module_or_path: order.setup.module }).then(() => makeTasks(order.setup));
    if (!("name" in order)) return;
    lease = order.lease;
    try {
      tell({ done: await (await tasks)[order.name](order.json, listener) });
    } catch (error) {
      tell({ error: /** @type {Error} */ (error) });
    }
  };
}

/** @type {(setup: Setup) => Record<"search" | "newGame", Task>} */
export function playing({ hash }) {
  /** @type {Thinker | undefined} */
  let thinker;
  return {
    search: (json, listener) => inSlices((thinker ??= new Thinker(hash)), json, listener),
    newGame() {
      thinker?.newGame();
      return "null";
    },
  };
}

/**
 * A search that goes on after each pause, unless a stop has come meanwhile.
 * @type {(searcher: Pausable, json: string, listener: Listener) => Promise<string>}
 */
export async function inSlices(searcher, json, listener) {
  endOfSlice = performance.now() + SLICE_MILLISECONDS;
  for (let report = searcher.search(json, listener); ; ) {
    await nextTurn();
    endOfSlice = performance.now() + SLICE_MILLISECONDS;
    const next = isStopped ? undefined : searcher.resume(listener);
    if (next === undefined) return report;
    report = next;
  }
}

/** Lets waiting messages in. Timers would be slower, and are throttled in hidden tabs. */
function nextTurn() {
  return new Promise((resolve) => {
    if (isNode) return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
