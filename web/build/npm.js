// Packs `dist/backrank-VERSION.tgz`.

import { execSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { writeLicences } from "./licences.js";

const PACKAGE = "../target/web/package";

rmSync(PACKAGE, { recursive: true, force: true });
cpSync("npm", PACKAGE, { recursive: true });
cpSync("../docs/npm.md", `${PACKAGE}/README.md`);
writeLicences(PACKAGE);

const version = /^version = "(.*)"/m.exec(readFileSync("../Cargo.toml", "utf8"))?.[1];
const manifest = { ...JSON.parse(readFileSync("npm/package.json", "utf8")), version };
writeFileSync(`${PACKAGE}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);

execSync("npx tsc --project .", { stdio: "inherit" });
mkdirSync("../dist", { recursive: true });
execSync(`npm pack ${PACKAGE} --pack-destination ../dist --loglevel warn`, { stdio: "inherit" });
