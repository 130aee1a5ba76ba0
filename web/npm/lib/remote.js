// A worker that does one job at a time.

/**
 * @import { Lease } from "./lease.js"
 * @typedef {{ module: WebAssembly.Module, hash: number }} Setup
 * @typedef {{ setup: Setup } | { name: string, json: string, lease: Lease } | { stop: true }} Order
 * @typedef {{ progress: string } | { done: string } | { error: Error }} News
 * @typedef {{ post(order: Order): void, keepAlive(isBusy: boolean): void, terminate(): void }} Link
 * @typedef {{
 *   name: string, json: string, onProgress?: (progress: any) => void,
 *   resolve(value: any): void, reject(reason: unknown): void,
 * }} Job
 */

import { grant, revoke } from "./lease.js";
import { builtin, isNode } from "./platform.js";

const threads = isNode ? await builtin("worker_threads") : undefined;

export class Remote {
  #spawn;
  #setup;
  #stopping;
  /** @type {Link | undefined} */
  #link;
  /** The first is running. @type {Job[]} */
  #jobs = [];
  /** The running job's. @type {Lease | undefined} */
  #lease;

  /**
   * @param {() => Worker} spawn For a browser. Bundlers must see it spelt out.
   * @param {Setup} setup
   * @param {"ask" | "terminate"} stopping How a running job is stopped.
   */
  constructor(spawn, setup, stopping) {
    this.#spawn = spawn;
    this.#setup = setup;
    this.#stopping = stopping;
  }

  /**
   * @param {string} name
   * @param {unknown} request
   * @param {AbortSignal} [signal]
   * @param {(progress: any) => void} [onProgress]
   * @returns {Promise<any>}
   */
  run(name, request, signal, onProgress) {
    let abort = () => {};
    const outcome = new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { name, json: JSON.stringify(request, refuseNonNumbers), onProgress, resolve, reject };
      abort = () => this.#cancel(job, signal?.reason);
      signal?.addEventListener("abort", abort);
      if (this.#jobs.push(job) === 1) this.#begin();
    });
    return outcome.finally(() => signal?.removeEventListener("abort", abort));
  }

  /** @param {unknown} reason */
  close(reason = new Error("the engine was closed")) {
    this.#release();
    this.#drop();
    for (const job of this.#jobs.splice(0)) job.reject(reason);
  }

  #begin() {
    const [job] = this.#jobs;
    try {
      if (job) (this.#link ??= this.#connect()).post({ name: job.name, json: job.json, lease: (this.#lease = grant()) });
      this.#link?.keepAlive(Boolean(job));
    } catch (error) {
      this.close(error);
    }
  }

  #release() {
    if (this.#lease) revoke(this.#lease);
    this.#lease = undefined;
  }

  #next() {
    this.#release();
    this.#jobs.shift();
    this.#begin();
  }

  #drop() {
    this.#link?.terminate();
    this.#link = undefined;
  }

  /** @type {(job: Job, reason: unknown) => void} */
  #cancel(job, reason) {
    job.reject(reason);
    job.onProgress = undefined;
    if (job !== this.#jobs[0]) {
      this.#jobs = this.#jobs.filter((other) => other !== job);
    } else if (this.#stopping === "ask") {
      this.#link?.post({ stop: true });
      this.#release();
    } else {
      this.#drop();
      this.#next();
    }
  }

  /** @param {News} news */
  #hear(news) {
    const [job] = this.#jobs;
    if ("progress" in news) return job.onProgress?.(JSON.parse(news.progress));
    if ("done" in news) job.resolve(JSON.parse(news.done));
    else job.reject(news.error);
    // Any other failure may have left the worker's memory in disorder.
    if ("error" in news && news.error.name !== "RangeError") this.#drop();
    this.#next();
  }

  #connect() {
    /** @type {<T>(act: (value: T) => void) => (value: T) => unknown} */
    const whileLinked = (act) => (value) => this.#link === link && act(value);
    const hear = whileLinked((/** @type {News} */ news) => this.#hear(news));
    const fail = whileLinked((/** @type {unknown} */ error) => this.close(error));
    /** @type {Link} */
    const link = threads ? linkThread(threads, hear, fail) : linkWorker(this.#spawn(), hear, fail);
    link.post({ setup: this.#setup });
    return link;
  }
}

/** @type {(worker: Worker, hear: (news: News) => void, fail: (error: unknown) => void) => Link} */
function linkWorker(worker, hear, fail) {
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = ({ message }) => fail(new Error(`the engine's worker failed: ${message ?? "it cannot be loaded"}`));
  return { post: (order) => worker.postMessage(order), keepAlive() {}, terminate: () => worker.terminate() };
}

/** @type {(node: NonNullable<typeof threads>, hear: (news: News) => void, fail: (error: unknown) => void) => Link} */
function linkThread(node, hear, fail) {
  // In a variable, the name is hidden from bundlers. The caller's flags, such as --input-type, may not suit a worker.
  const file = "./worker.js";
  const worker = new node.Worker(new URL(file, import.meta.url), { execArgv: [] }).on("message", hear).on("error", fail);
  return {
    post: (order) => worker.postMessage(order),
    keepAlive: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

/** JSON would turn them into null, which means no limit. @type {(key: string, value: unknown) => unknown} */
function refuseNonNumbers(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`${key} cannot be ${value}`);
  return value;
}
