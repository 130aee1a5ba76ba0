import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { NATIVE, PROGRAM, run } from "./installed.js";

test("a piped script gets the native program's answers, node for node", () => {
  const script = `position frc 7 moves e2e4\ngo depth 11\n${"x".repeat(1_200_000)}\nposition nonsense\nposition startpos\ngo perft 5`;
  const answers = (program) => run(program, [], script).replace(/ (nps|time) \d+/g, "").replace(/^(?!.* score ).* nodes .*\n/gm, "");
  assert.equal(answers(PROGRAM), answers(NATIVE));
  assert.match(answers(PROGRAM), /depth 11 .*bestmove.*Nodes searched: 4865609/s);
});

test("searches and counts hear commands as they run", async () => {
  const engine = spawn(PROGRAM);
  const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
  const ask = async (commands, answer) => {
    engine.stdin.write(`${commands}\n`);
    for (let line; !(line = (await lines.next()).value).startsWith(answer); ) assert.doesNotMatch(line, /bestmove|ERROR/);
  };
  await ask("go infinite", "info depth 8");
  await ask("isready", "readyok");
  await ask("stop", "bestmove");
  await ask("go ponder depth 1\nisready", "readyok");
  await ask("ponderhit", "bestmove");
  await ask("go perft 12\nstop\nisready", "readyok");
  engine.stdin.write("go infinite\nquit\n");
  assert.deepEqual(await once(engine, "exit"), [0, null]);
});

test("position works as the native one does", () => {
  for (const args of [["518"], ["--seed", "3", "--json"], ["--all", "--epd"], ["5", "--study", "--nodes", "20000"]]) {
    assert.equal(run(PROGRAM, ["position", ...args]), run(NATIVE, ["position", ...args]));
  }
  assert.throws(() => run(PROGRAM, ["position", "960"]), { stderr: /0 to 959/ });
});
