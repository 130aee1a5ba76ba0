// The thread of `npx backrank` that runs the Rust code.

/** @typedef {{ output: string } | { failure: string } | { end: true } | { wantsInput: true }} Message */

import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";

import start, { runProgram } from "./generated/backrank.js";
import { compile } from "./module.js";

const port = /** @type {import("node:worker_threads").MessagePort} */ (parentPort);
const tell = (/** @type {Message} */ message) => port.postMessage(message);
/** @type {{ args: string[], sent: Int32Array }} */
const { args, sent } = workerData;
let [taken, hasAsked] = [0, false];

/** One chunk is asked for at a time, so a script that is far ahead waits in its pipe. @param {boolean} mustWait */
function read(mustWait) {
  if (!hasAsked) tell({ wantsInput: true });
  hasAsked = true;
  if (mustWait) Atomics.wait(sent, 0, taken);
  if (Atomics.load(sent, 0) === taken) return undefined;
  [taken, hasAsked] = [taken + 1, false];
  return /** @type {Uint8Array} */ (receiveMessageOnPort(port)?.message);
}

await start({ module_or_path: await compile() });
try {
  runProgram(args, { read, write: (output) => tell({ output }) });
  tell({ end: true });
} catch (error) {
  if (!(error instanceof RangeError)) throw error;
  tell({ failure: error.message });
}
