// The WebAssembly, compiled once for this thread and all workers.

import { builtin } from "./platform.js";

/** @returns {Promise<WebAssembly.Module>} */
export async function compile() {
  const url = new URL("./generated/backrank_bg.wasm", import.meta.url);
  if (url.protocol === "file:") return WebAssembly.compile(new Uint8Array(await (await builtin("fs/promises")).readFile(url)));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  // Compiling from the stream would need a media type that not every host sends.
  return WebAssembly.compile(await response.arrayBuffer());
}
