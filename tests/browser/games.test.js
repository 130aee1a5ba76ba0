// Games in Chromium, against the real server. No test depends on the computer's choice of move.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { BEFORE_MATE, PHONE, pageTest } from "./visit.js";

pageTest("two players castle, undo, promote and download their game", async (visit) => {
  const page = await visit.open("?position=bqnnrkrb");
  await visit.twoPlayers();
  await visit.square("f1").click();
  await visit.seesSquare("g1, white rook, castle with this rook");
  await visit.square("g1", ".castle").click();
  await visit.seesSquare("g1, white king");
  await visit.seesSquare("f1, white rook");
  await visit.press("Undo");
  await visit.seesSquare("f1, white king");

  await visit.square("f1", ".movable").dragTo(visit.square("g1"));
  await visit.enter("Type a move", " 0-0 ");
  await visit.move("a2a4 h7h5 a4a5 h5h4 a5a6 h4h3 a6b7 h3g2 b7a8");
  await visit.seesSquare("a8, white queen");
  await page.getByLabel("Ask which piece to promote to").check();
  await visit.move("g2h1");
  await visit.press("Knight");
  const moves = "O-O O-O a4 h5 a5 h4 a6 h3 axb7 hxg2 bxa8=Q gxh1=N";
  assert.equal(await visit.moveList(12), moves);
  await visit.square("g1", ".movable").waitFor();
  await page.reload();
  assert.equal(await visit.moveList(12), moves);

  const replay = execFileSync("pgn-extract", ["-s", "-F", "-w999", await visit.downloaded()]);
  const fen = await visit.copied("Copy FEN");
  assert.equal(/\{ "?(.+?)"? \}/.exec(replay)[1], fen);

  await visit.press("Show the start");
  await visit.seesSquare("a8, black bishop");
  assert.equal(await page.locator(".movable").count(), 0);
});

pageTest("a guest beats the computer, signs in and tops the leaderboard", async (visit) => {
  const page = await visit.open();
  await page.locator("#daily").waitFor();
  const started = page.waitForResponse("**/games");
  await visit.enter("Position number or back rank", "#518");
  await started;
  await visit.sees("#title", "Position #518");
  await visit.move("e2e4");
  assert.match(await visit.moveList(2), /^e4 \S+$/);

  await page.goto(`${visit.server.address}?game=${await visit.server.game({ level: "easy" }, BEFORE_MATE)}`);
  await visit.move("h5f7");
  await visit.sees("#banner", /White wins\s+by checkmate\s+\+10 points/);
  await visit.seesSquare("e8, black king, in check");
  assert.equal(await page.locator("#leaderboard li").count(), 0);

  const name = '<b>"Zoë"</b>';
  await visit.press("Sign in to keep them");
  await visit.sees("#profile-dialog", "no password");
  await visit.enter("Name", name);
  await visit.sees("#leaderboard li", `${name}10 pointsWins: 1 Easy · 0 Normal · 0 Expert`);
  await visit.sees("#leaderboard li", "Best: beat Easy in 4 moves");
  await visit.sees("#bottom-player", name);
  await visit.press("Games");
  await visit.sees("#games", name);
  assert.equal(await page.locator("b").count(), 0);
});

pageTest("leaving a game while the computer thinks leaves no stray move", async (visit) => {
  const page = await visit.open("?position=518");
  await page.getByLabel("Expert").check();
  await visit.sees("#top-player", "Expert");
  const answer = page.waitForResponse("**/reply");
  await Promise.all([page.waitForRequest("**/reply"), visit.move("e2e4")]);
  await visit.press("New Game");
  await answer;
  await page.locator("#moves button").first().waitFor({ state: "detached" });
  await visit.move("d2d4");
  await visit.press("Resign");
  await page.locator("dialog").getByRole("button", { name: "Resign" }).click();
  await visit.sees("#banner", /Black wins\s+by resignation/);
  const shown = await page.locator("#moves button").allTextContents();
  assert.equal(shown[0], "d4");
  await page.reload();
  assert.equal(await visit.moveList(shown.length), shown.join(" "));
});

pageTest("a game goes on after the server is killed in the computer's turn", async (visit) => {
  const page = await visit.open("?position=518");
  await Promise.all([page.waitForResponse("**/move"), visit.move("e2e4")]);
  await visit.server.kill();
  await visit.sees("#toast", "Cannot reach the server");
  await visit.server.start();
  assert.match(await visit.moveList(2), /^e4 /);

  await visit.server.kill();
  await Promise.all([page.waitForEvent("requestfailed"), visit.move("a2a3")]);
  await visit.seesSquare("a2, white pawn");
  await visit.server.start();
  await visit.open();
  assert.match(await visit.moveList(2), /^e4 /);
  visit.excuse(/ERR_CONNECTION_REFUSED/);
});

pageTest("the keyboard plays, mistakes are explained and an old tab catches up", async (visit) => {
  const page = await visit.open("?position=518");
  await visit.twoPlayers();
  await visit.square("e2", '[tabindex="0"]').focus();
  for (const key of ["Enter", "ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await visit.sees("#announcer", "White pawn e2 to e4. Black to move");

  await visit.enter("Type a move", "Ke7");
  await visit.sees("#move-form", "'Ke7' is not a legal move here");
  assert.equal(await page.getByLabel("Type a move").inputValue(), "Ke7");
  await visit.enter("Position number or back rank", "960");
  await visit.sees("#position-form", "from 0 to 959");

  await page.request.post(`${visit.server.address}api/games/2/move`, { data: { ply: 1, move: "c5" } });
  await visit.move("e7e5");
  await visit.seesSquare("c5, black pawn");
  await visit.sees("#toast", "This game went on in another tab");
  assert.equal(await visit.moveList(2), "e4 c5");
  visit.excuse(/status of (409|422)/);
});

pageTest("a typed move shows before it is stored, in any usual spelling", async (visit) => {
  const page = await visit.open("?position=518");
  await visit.twoPlayers();
  const typed = ["e2-e4", "D7 D5", "ed5", "Qd8xd5", "Ng1-f3!", "e5", "Bf1-e2", "Qc5", "0-0"];
  for (const [ply, text] of typed.entries()) {
    const { held } = await visit.hold("**/move");
    await visit.enter("Type a move", text);
    await visit.moveList(ply + 1);
    await (await held).continue();
    await page.locator(".movable").first().waitFor();
  }
  assert.equal(await visit.moveList(9), "e4 d5 exd5 Qxd5 Nf3 e5 Be2 Qc5 O-O");

  await visit.openGame({}, "d2d4 d7d5");
  await visit.moveList(2);
  await visit.enter("Type a move", "B1d2");
  assert.equal(await visit.moveList(3), "d4 d5 Bd2");
});

pageTest("a phone taps its way to a draw, flips, shares and changes theme", async (visit) => {
  const page = await visit.open("?position=518");
  await visit.twoPlayers();
  await visit.move("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8");
  await visit.sees("#banner", /Draw\s+by threefold repetition/);
  await visit.press("Flip");
  assert.equal(await page.getByRole("gridcell").first().getAttribute("data-square"), "h1");
  assert.equal(await visit.copied("Copy link"), `${visit.server.address}?position=518`);

  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await visit.press("Dark theme");
  assert.notEqual(await background(), light);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 375);
  await visit.press("How to play");
  await visit.sees("#help-dialog", "Castling");
}, PHONE);
