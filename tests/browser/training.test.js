// Training games: ratings, clocks, study time and help.

import assert from "node:assert/strict";
import { BEFORE_MATE, pageTest, testEachHand } from "./visit.js";

const TEN_MINUTES = { clock: { seconds: 600 } };

/** Black's clock on the screen, in seconds. */
async function shownSeconds(visit) {
  const [minutes, seconds] = (await visit.page.textContent("#top-player .clock.running")).split(":").map(Number);
  return minutes * 60 + seconds;
}

const keptSeconds = async (visit) => (await visit.server.ask("games/1")).clock.left.black / 1000;

testEachHand("a rated opponent plays Double Chess960 on the clock, after the study time", async (visit) => {
  const page = await visit.open("?position=518");
  await visit.use(page.locator("#training summary"));
  const settings = { Rating: "1234", "Clock, minutes": "5", "Increment, seconds": "3", "Study time, minutes": "10" };
  for (const [label, value] of Object.entries(settings)) await visit.enter(label, value, "Tab");
  await visit.pick("Black");
  await visit.use(page.getByLabel("Double Chess960"), "Space");
  await visit.sees("#title", /^Double #\d+\/\d+$/);
  await visit.sees("#training-note", "no points");
  await page.reload();
  await visit.sees("#training-summary", "1234 · 5+3 · Double");
  await visit.sees("#top-player", "backrank 1234");
  await visit.sees("#study", /Study time 9:/);
  await visit.sees("#status", "The computer waits");
  await visit.press("Start now");
  await visit.moveList(1);
  await visit.sees("#top-player .clock", /^5:0[0-3]$/);
  await visit.sees("#bottom-player .clock.running", /^4:/);
  await visit.move("a7a6");
  await visit.moveList(3);
});

testEachHand("help says that it costs the points before it is given", async (visit) => {
  const page = await visit.openGame({ level: "normal" }, BEFORE_MATE);
  for (const help of ["Hint", "Undo", "Analyse"]) {
    await visit.press(help);
    await visit.sees("#choice-dialog", "no longer earns its 30 points");
    await visit.press("Keep the points");
    await visit.sees("#status", "Your move");
  }
  assert.equal((await visit.server.ask("games/1")).stake, 30);
  assert.equal(await page.locator("#marks *").count(), 0);

  await visit.press("Hint");
  await visit.press("Show a hint");
  await visit.seesMark('[data-mark="h5f7"]');
  await visit.sees("#bottom-player", "no points");
  await visit.move("h5f7");
  await visit.sees("#banner", "White wins");
  assert.equal(await page.locator("#banner-points").isVisible(), false);

  await visit.openGame({ level: "normal" }, BEFORE_MATE);
  await visit.press("Undo");
  await visit.press("Take back");
  assert.equal(await visit.moveList(4), "e4 e5 Bc4 Nc6");
});

testEachHand("the briefing draws on the board until the first move", async (visit) => {
  const page = await visit.open("?position=BQNNRKRB");
  await visit.press("Briefing on this position");
  await visit.press("Show the briefing");
  await visit.seesMark("polygon.best");
  await visit.pick("Pawns");
  await visit.seesMark('circle[data-mark="h2"]');
  await visit.pick("Castling");
  await visit.use(page.getByRole("button", { name: /^Black, O-O The king goes from f8 to g8/ }));
  await visit.seesMark('[data-mark="f8g8"]');
  await visit.move("e2e4");
  await visit.loses("#briefing");
  assert.equal(await page.locator("#marks *").count(), 0);
});

pageTest("a rating out of range starts no game, and a level takes its place again", async (visit) => {
  const page = await visit.open("?position=518");
  await page.click("#training summary");
  await visit.enter("Rating", "399", "Tab");
  await visit.press("New Game");
  await visit.enter("Rating", "2800", "Tab");
  await visit.sees("#top-player", "backrank 2800");
  await visit.pick("Easy");
  await visit.sees("#top-player", "backrank Easy");
  assert.equal(visit.server.sql("SELECT count(*) FROM games"), "3");
});

pageTest("the clock runs through a reload and in a frozen tab", async (visit) => {
  const page = await visit.openGame(TEN_MINUTES, "e2e4 e7e5", "Nf3");
  const agrees = async () => {
    const [before, shown, after] = [await keptSeconds(visit), await shownSeconds(visit), await keptSeconds(visit)];
    return shown <= before + 0.5 && shown >= after - 1.5;
  };
  const session = await page.context().newCDPSession(page);
  const freeze = async () => {
    await session.send("Page.setWebLifecycleState", { state: "frozen" });
    await new Promise((resolve) => setTimeout(resolve, 3000));
    await session.send("Page.setWebLifecycleState", { state: "active" });
  };
  for (const leave of [() => page.reload(), freeze]) {
    const [before, left] = [await keptSeconds(visit), Date.now()];
    await leave();
    const away = (Date.now() - left) / 1000;
    assert.ok(before - (await keptSeconds(visit)) >= away - 0.01);
    for (let looks = 0; !(await agrees()); looks++) assert.ok(looks < 100, "the screen and the club disagree");
  }
});

pageTest("the clock stands while the server is down, and goes on by itself", async (visit) => {
  const page = await visit.openGame(TEN_MINUTES, "e2e4 e7e5", "Nf3");
  await visit.sees("#top-player .clock", /^9:5[0-6]$/);
  await visit.server.kill();
  const stored = Number(visit.server.sql("SELECT clock ->> '$.left.black' FROM games"));
  assert.ok(stored < 600_000);
  await visit.loses(".clock.running");
  await visit.sees("#toast", "Cannot reach");
  const [answer] = await Promise.all([page.waitForResponse("**/resume"), visit.server.start()]);
  assert.equal((await answer.json()).clock.left.black, stored);
  await page.locator(".clock.running").waitFor();
  visit.excuse(/ERR_CONNECTION|ERR_EMPTY/);
});

pageTest("a fallen flag ends the game on the screen", async (visit) => {
  await visit.openGame({ clock: { seconds: 3 } }, "e2e4 e7e5", "Nf3");
  await visit.sees("#banner", /White wins\s+on time/);
  await visit.sees("#top-player .clock", "0:00.0");
});
