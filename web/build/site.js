// Puts `dist/site` together: the page of `backrank play`, with the club and the engine beside it.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";

import { writeLicences } from "./licences.js";

const SITE = "../dist/site";
const FROM_PACKAGE = ["generated/backrank.js", "generated/backrank_bg.wasm", "jobs.js", "lease.js", "module.js", "platform.js", "remote.js", "rules.js"];
const HEAD = `  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; connect-src 'self' blob:; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon.png">
</head>`;

/** @type {(file: string, old: string, replacement: string) => void} */
function replace(file, old, replacement) {
  const text = readFileSync(`${SITE}/${file}`, "utf8");
  if (!text.includes(old)) throw new Error(`${file} lacks ${old}`);
  writeFileSync(`${SITE}/${file}`, text.replace(old, replacement));
}

rmSync(SITE, { recursive: true, force: true });
cpSync("../src/play/web", SITE, { recursive: true });
cpSync("site", `${SITE}/site`, { recursive: true, filter: (file) => !file.includes("tsconfig") });
for (const file of FROM_PACKAGE) cpSync(`npm/lib/${file}`, `${SITE}/npm/lib/${file}`);
for (const file of ["icon.png", "manifest.json", "service-worker.js"]) renameSync(`${SITE}/site/${file}`, `${SITE}/${file}`);
writeFileSync(`${SITE}/shared/transport.js`, 'export * from "../site/transport.js";\n');

const names = readdirSync(SITE, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll("\\", "/"));
const files = names.filter((name) => statSync(`${SITE}/${name}`).isFile()).sort();
for (const page of files.filter((file) => file.endsWith(".html"))) replace(page, "</head>", HEAD);
const checksum = files.reduce((hash, file) => hash.update(readFileSync(`${SITE}/${file}`)), createHash("sha256"));
replace("service-worker.js", '{ version: "", files: [] }', JSON.stringify({ version: checksum.digest("hex"), files }));
writeLicences(SITE);
