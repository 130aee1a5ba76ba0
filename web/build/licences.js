// The notices that must go with the WebAssembly.

import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";

/** @param {string} folder */
export function writeLicences(folder) {
  const notices = execFileSync("bash", ["../.ci/licences", "web", "wasm32-unknown-unknown"], { maxBuffer: 1 << 26 });
  writeFileSync(`${folder}/THIRD-PARTY-LICENCES.txt`, notices);
  cpSync("../LICENSE", `${folder}/LICENSE`);
}
