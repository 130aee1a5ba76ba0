// The packed tarball, installed in an empty folder as a user would.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const NATIVE = process.env.BACKRANK ?? inRepository("target/debug/backrank");
export const TARBALL = inRepository(`dist/${readdirSync(inRepository("dist")).findLast((name) => name.endsWith(".tgz"))}`);
export const folder = mkdtempSync(join(tmpdir(), "backrank-npm-"));
after(() => rmSync(folder, { recursive: true }));

export const write = (name, text) => writeFileSync(join(folder, name), text);
export const run = (program, args, input) => execFileSync(program, args, { cwd: folder, input, encoding: "utf8", stdio: "pipe" });
export const tool = (name, args) => run(inRepository(`web/node_modules/.bin/${name}`), args);

write("package.json", '{ "type": "module" }');
run("npm", ["install", "--offline", "--no-audit", "--no-fund", TARBALL]);
write("entries.js", 'export * as backrank from "backrank"; export * as positions from "backrank/positions";');

export const PROGRAM = join(folder, "node_modules/.bin/backrank");
export const { backrank, positions } = await import(pathToFileURL(join(folder, "entries.js")));
