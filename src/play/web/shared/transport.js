// All talk with the server. A page that runs without one replaces this module and nothing else.

import { Refusal } from "./refusal.js";

/** Sends an `answer` event whenever the server has been heard from. */
export const connection = new EventTarget();

/**
 * @param {string} path
 * @param {object | Blob} [body] Makes it a POST.
 * @returns {Promise<any>} The JSON answer, or the `name` and `text` of a file.
 */
export async function request(path, body) {
  const response = await send(path, body);
  const name = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const text = await response.text().catch(unreachable);
  return name ? { name, text } : JSON.parse(text);
}

/**
 * Asks for work that tells of its progress. Once the signal is aborted, the work stops, nothing more
 * is heard of it, and the promise stays unsettled.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(progress: any) => void} [onProgress]
 * @returns {Promise<any>}
 */
export function follow(path, body, signal, onProgress) {
  const listen = async () => {
    const response = await send(path, body, signal);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (;;) {
      const text = (await reader?.read().catch(unreachable))?.value ?? unreachable();
      const lines = (unfinished + text).split("\n");
      unfinished = lines.pop() ?? "";
      for (const part of lines.map((line) => JSON.parse(line))) {
        if ("error" in part) throw new Refusal(part.kind, part.error);
        if ("done" in part) return part.done;
        if (!signal.aborted) onProgress?.(part.progress);
      }
    }
  };
  return new Promise((resolve, reject) => {
    listen().then((done) => signal.aborted || resolve(done), (error) => signal.aborted || reject(error));
  });
}

/**
 * @param {string} path
 * @param {object | Blob} [body]
 * @param {AbortSignal} [signal]
 */
async function send(path, body, signal) {
  const [type, content] =
    body instanceof Blob ? ["application/octet-stream", body] : ["application/json", JSON.stringify(body)];
  const options = body && { method: "POST", headers: { "Content-Type": type }, body: content, signal };
  const response = await fetch(`api/${path}`, options).catch(unreachable);
  connection.dispatchEvent(new Event("answer"));
  if (response.ok) return response;
  const { kind, error } = await response.json().catch(unreachable);
  throw new Refusal(kind, error);
}

/** @returns {never} */
function unreachable() {
  throw new Refusal("unreachable", "cannot reach the server. Is backrank play still running?");
}
