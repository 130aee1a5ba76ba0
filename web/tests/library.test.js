import assert from "node:assert/strict";
import { test } from "node:test";

import { NATIVE, backrank, run } from "./installed.js";

const { Engine, Game, positionFromId } = backrank;
const FOOLS_MATE = "1. f3 e5 2. g4 Qh4# 0-1";

function played(start, moves) {
  const game = new Game(start);
  for (const move of moves.split(" ")) game.move(move);
  return game;
}

const last = async (reports) => {
  let newest;
  for await (newest of reports);
  return newest;
};

test("a game starts from a FEN, an id, a back rank or a position", () => {
  const position = positionFromId(0);
  for (const start of [position, position.shredderFen, 0, "bbqnnrkr"]) assert.equal(new Game(start).fen(), position.fen);
  assert.deepEqual(new Game(0).board()[0][6], { square: "g8", type: "k", color: "b" });
  assert.deepEqual(new Game().moves({ square: "g1" }).sort(), ["Nf3", "Nh3"]);
});

test("moves are played in any spelling, and taken back", () => {
  for (const spelling of ["O-O", "0-0", "f1g1", { from: "f1", to: "g1", promotion: "q" }]) {
    const game = new Game("BQNBRKRN");
    assert.deepEqual([game.move(spelling).castling, game.get("g1").type, game.turn()], ["kingside", "k", "b"]);
    assert.deepEqual([game.undo().san, game.undo(), game.get("g1").type], ["O-O", null, "r"]);
  }
  assert.equal(new Game("7k/P7/8/8/8/8/8/K7 w").move({ from: "a7", to: "a8", promotion: "n" }).san, "a8=N");
});

test("bad input throws a RangeError that names it, and changes nothing", () => {
  const game = played(518, "e4");
  assert.throws(() => game.move("Ke7"), { name: "RangeError", message: /Ke7/ });
  assert.throws(() => game.loadPgn("1. d4 d5 2. Ke3"), { name: "RangeError", message: /move 2, 'Ke3'/ });
  for (const start of [960, "8/8/8/8/8/8/8/8 w", null]) assert.throws(() => game.load(start), RangeError);
  assert.deepEqual(game.history(), ["e4"]);
});

test("a game knows its outcome, and goes through PGN unchanged", () => {
  assert.equal(played(518, "f3 e5 g4 Qh4").outcome().winner, "b");
  assert.ok(played(518, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").isThreefoldRepetition());
  const [game, copy] = [played("BQNBRKRN", "O-O e5"), new Game()];
  game.setHeader("White", 'A "B" É');
  game.setHeader("Result", "1-0");
  copy.loadPgn(game.pgn());
  assert.match(copy.pgn(), /\[Variant "Chess960"\].*1\. O-O e5 1-0\n$/s);
  assert.deepEqual([copy.fen(), copy.getHeaders().White, copy.pgn()], [game.fen(), 'A "B" É', game.pgn()]);
});

test("the engine answers requests in turn", async () => {
  const engine = new Engine();
  const requests = [played(518, "f3 e5 g4"), played(518, "f3 e5 g4 Qh4")].map((game) => engine.bestMove(game, { depth: 4 }));
  assert.deepEqual((await Promise.all(requests)).map((move) => move?.san), ["Qh4#", undefined]);
  assert.equal((await last(engine.analyse(0, { depth: 5, lines: 3 }))).lines.length, 3);
});

test("weakened play repeats with its seed, and varies without", async () => {
  const engine = new Engine();
  const moves = () => Promise.all([1, 2, 3, 4, 5, 6].map(async (seed) => (await engine.bestMove(0, { level: "easy", seed })).san));
  const first = await moves();
  assert.deepEqual(await moves(), first);
  assert.ok(new Set(first).size > 1);
});

test("bad options are refused, and the engine goes on", async () => {
  const engine = new Engine();
  for (const options of [{ level: "hard" }, { elo: 5 }, { depth: -1 }, { depth: NaN }, { movetime: 5 }, { moveTime: -5 }]) {
    await assert.rejects(engine.bestMove(0, options), RangeError);
  }
  assert.ok(await engine.bestMove(0, { depth: 1 }));
});

test("what a stopped search learnt is kept, until a new game", async () => {
  const [engine, controller] = [new Engine(), new AbortController()];
  const nodes = async () => (await last(engine.analyse(0, { depth: 14 }))).nodes;
  const analysing = async () => {
    for await (const { depth } of engine.analyse(0, { signal: controller.signal })) if (depth >= 15) controller.abort();
  };
  const fresh = await nodes();
  await engine.newGame();
  await assert.rejects(analysing(), { name: "AbortError" });
  // How many nodes it spares depends on the moment of the stop. With nothing kept, the count would repeat exactly.
  assert.notEqual(await nodes(), fresh);
  await engine.newGame();
  assert.equal(await nodes(), fresh);
});

test("a long search visits the native program's nodes", async () => {
  const { nodes } = await last(new Engine().analyse(518, { depth: 18 }));
  assert.match(run(NATIVE, [], "position startpos\ngo depth 18\n"), new RegExp(` nodes ${nodes} .*\nbestmove`));
});

test("leaving the loop, or closing the engine, ends an endless search", async () => {
  const engine = new Engine();
  for await (const { depth } of engine.analyse(0)) if (depth > 2) break;
  assert.ok(await engine.bestMove(0, { depth: 1 }));
  const endless = engine.bestMove(0, { depth: 200 });
  engine.close();
  await assert.rejects(endless, /closed/);
});

test("reviews and briefings are the native program's, and can be stopped", async () => {
  const [engine, controller] = [new Engine(), new AbortController()];
  const stopped = engine.briefing(0, { time: 60_000, signal: controller.signal, onProgress: () => controller.abort() });
  await assert.rejects(stopped, { name: "AbortError" });
  const { pgn, ...review } = await engine.review(FOOLS_MATE, { nodes: 2000 });
  assert.deepEqual([{ game: 1, ...review }], JSON.parse(run(NATIVE, ["review", "-", "--nodes=2000", "--json"], FOOLS_MATE)));
  assert.match(pgn, /g4 \$4/);
  const native = JSON.parse(run(NATIVE, ["position", "205", "--study", "--nodes=50000", "--json"]));
  assert.deepEqual({ ...native, ...(await engine.briefing(205, { nodes: 50_000 })) }, native);
});
