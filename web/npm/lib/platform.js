// What differs between Node and a browser.

export const isNode = Boolean(globalThis.process?.versions?.node) && typeof Worker === "undefined";

/**
 * One of Node's own modules, under a name that bundlers cannot see.
 * @type {{ (name: "fs/promises"): Promise<typeof import("node:fs/promises")>,
 *   (name: "worker_threads"): Promise<typeof import("node:worker_threads")> }}
 */
export const builtin = (name) => import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);
