// Compiles the Rust side into `npm/lib/generated`.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
const GENERATED = "npm/lib/generated";

const cargo = (/** @type {string} */ line) => execFileSync("cargo", line.split(" "), { stdio: "inherit" });

cargo(`build --locked --release --target ${TARGET} --target-dir ../target/web`);
cargo(`run --locked -p bindgen --target-dir ../target/web -- ../target/web/${TARGET}/release/backrank_web.wasm ${GENERATED}`);

const wasm = await import(`../${GENERATED}/backrank.js`);
wasm.initSync({ module: readFileSync(`${GENERATED}/backrank_bg.wasm`) });
const { starts, days } = JSON.parse(wasm.positionData());
writeFileSync(`${GENERATED}/positions.js`, `export const starts = "${starts}";\nexport const days = [${days}];\n`);
