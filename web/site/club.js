// The club, on the page's own thread.

import { Clubhouse } from "../npm/lib/generated/backrank.js";
import "../npm/lib/rules.js";
import { Refusal } from "../shared/refusal.js";
import { Store } from "./store.js";

/** Sends a `failure` event, with the error as its detail, when changes cannot be stored. */
export const storage = new EventTarget();

const house = new Clubhouse();
const store = new Store(house, (detail) => storage.dispatchEvent(new CustomEvent("failure", { detail })));

/** @type {(work: (clubhouse: Clubhouse) => string) => Promise<any>} */
export async function inClub(work) {
  const outcome = JSON.parse(await store.run(() => work(house)));
  if ("error" in outcome) throw new Refusal(outcome.kind, outcome.error);
  return outcome.done;
}

/** @type {(path: string, body?: object | Blob) => Promise<any>} */
export async function ask(path, body) {
  const bytes = body && (await toBytes(body));
  return inClub(() => house.request(path, bytes));
}

/** @param {object | Blob} body */
export async function toBytes(body) {
  return body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : new TextEncoder().encode(JSON.stringify(body));
}

// A failure shows in the next request, and the time without ticks is not counted.
setInterval(() => ask("tick", {}).catch(() => {}), Clubhouse.tickMilliseconds());
