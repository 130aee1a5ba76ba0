// The rules, on the caller's own thread.

import start from "./generated/backrank.js";
import { compile } from "./module.js";

export const compiled = await compile();
await start({ module_or_path: compiled });

/** @type {(rule: (json: string) => string, request: unknown) => any} */
export const ask = (rule, request) => JSON.parse(rule(JSON.stringify(request ?? null)));
