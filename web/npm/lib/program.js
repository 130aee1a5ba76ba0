#!/usr/bin/env node
// `npx backrank`. A worker runs the program, and this thread serves its standard streams.

import { Worker } from "node:worker_threads";

/** Counts the chunks of input that were sent, so that the worker can look and wait for them. */
const sent = new Int32Array(new SharedArrayBuffer(4));
const workerData = { args: process.argv.slice(2), sent };
const worker = new Worker(new URL("./program-worker.js", import.meta.url), { workerData });
/** @type {AsyncIterator<Buffer> | undefined} */
let input;

worker.on("message", async (/** @type {import("./program-worker.js").Message} */ message) => {
  if ("output" in message) return void process.stdout.write(message.output);
  if ("failure" in message) return void process.stderr.write(message.failure, () => process.exit(1));
  if ("end" in message) return void process.stdout.write("", () => process.exit(0));
  input ??= process.stdin[Symbol.asyncIterator]();
  const chunk = await input.next().catch(() => undefined);
  worker.postMessage(new Uint8Array(chunk?.value ?? 0));
  Atomics.add(sent, 0, 1);
  Atomics.notify(sent, 0);
});

// Whoever reads our output has seen enough.
process.stdout.on("error", (/** @type {NodeJS.ErrnoException} */ error) => process.exit(error.code === "EPIPE" ? 0 : 1));
