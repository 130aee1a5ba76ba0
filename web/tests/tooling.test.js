// The package under the tools that its users have.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { StaticHost, launch } from "../../tests/browser/site/static-host.js";
import { NATIVE, TARBALL, folder, run, tool, write } from "./installed.js";

const README_EXAMPLE = /```js\n(.*?)```/s.exec(readFileSync(new URL("../../README.md", import.meta.url), "utf8"))[1];

test("publint and attw find nothing", () => {
  assert.match(tool("publint", ["--strict", TARBALL]), /All good/);
  assert.match(tool("attw", ["--profile", "esm-only", TARBALL]), /"backrank\/positions"/);
});

test("the downloads stay small", () => {
  const size = (...files) => files.reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, "node_modules/backrank/lib", file))).length, 0);
  assert.ok(size("positions.js", "generated/positions.js") < 15_000);
  assert.ok(size("generated/backrank_bg.wasm", "generated/backrank.js") < 2_400_000);
});

test("the README's example runs to its end in Node, and has strict types", () => {
  write("example.js", README_EXAMPLE);
  assert.match(run(process.execPath, ["example.js"]), /\[Variant "Chess960"\]/);
  write("example.ts", `${README_EXAMPLE}
    import type { BackRankInput, Piece, Position } from "backrank/positions";
    export const letters: BackRankInput = ["K"] satisfies Piece[], drawn: Position = randomPosition();
    export const sans: string[] = game.moves(), targets: string[] = game.moves({ verbose: true }).map(({ to }) => to);
    // @ts-expect-error
    await engine.bestMove(game, { level: "hard" });`);
  assert.equal(tool("tsc", ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "example.ts"]), "");
});

test("a Vite build of it runs in Chromium, below a sub-path, and searches as the native program does", async (context) => {
  write("main.js", `${README_EXAMPLE}
    for await (const { depth } of engine.analyse(0)) if (depth > 12) break;
    await engine.newGame();
    for await (const { nodes } of engine.analyse(518, { depth: 18 })) document.title = nodes;
    document.body.textContent = game.pgn();`);
  write("index.html", '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>');
  tool("vite", ["build", "--base", "./"]);
  const [host, browser] = await Promise.all([new StaticHost(join(folder, "dist")).start(), launch()]);
  context.after(() => Promise.all([browser.close(), host.stop()]));
  const page = await browser.newPage();
  const failure = page.waitForEvent("pageerror", { timeout: 0 }).then((error) => assert.fail(error), () => {});
  await page.goto(host.address);
  await Promise.race([page.getByText("1. e4").waitFor({ timeout: 120_000 }), failure]);
  assert.match(run(NATIVE, [], "position startpos\ngo depth 18\n"), new RegExp(` nodes ${await page.title()} .*\nbestmove`));
});
