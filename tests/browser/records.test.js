// What the page remembers: games, addresses, options, profiles and days.

import assert from "node:assert/strict";
import { BEFORE_MATE, pageTest, testEachHand } from "./visit.js";

pageTest("the 51st game is reached, each by its own link, and a visit takes up the one played last", async (visit) => {
  await visit.server.game({}, "a2a3");
  for (let games = 1; games < 51; games++) await visit.server.game({}, "e2e4");
  const page = await visit.open();
  await visit.press("Games");
  await visit.press("Earlier games");
  await visit.loses("#more-games");
  const links = await page.locator("#games a").evaluateAll((all) => all.map(({ href }) => href));
  assert.equal(new Set(links).size, 51);
  await page.goto(links[50]);
  await Promise.all([page.waitForResponse("**/move"), visit.move("h7h6")]);
  await visit.open();
  assert.equal(await visit.moveList(2), "a3 h6");
});

pageTest("a level that is chosen for the next game survives a reload", async (visit) => {
  const page = await visit.openGame({ level: "easy" }, "e2e4 e7e5");
  await visit.pick("Expert");
  await page.reload();
  await visit.sees("#options-note", "This applies to your next game");
  assert.equal(await page.getByLabel("Expert").isChecked(), true);
  await visit.sees("#top-player", "Easy");
  await visit.press("New Game");
  await visit.sees("#top-player", "Expert");
});

pageTest("a link opens on the start, and the daily's address names no number", async (visit) => {
  const page = await visit.open();
  await page.locator("#daily").waitFor();
  assert.equal(page.url(), visit.server.address);
  const { startFen } = await visit.server.ask("games/1");
  const [request] = await Promise.all([page.waitForRequest("**/games"), visit.press("New Position")]);
  assert.equal(request.postDataJSON().unlike, startFen);
  await visit.loses("#daily");

  await visit.server.game({}, "e2e4");
  await visit.open("?position=518");
  await visit.seesSquare("e2, white pawn");
});

pageTest("a win says whose points it earned", async (visit) => {
  await visit.server.ask("sign-in", { name: "Player 1" });
  const page = await visit.openGame({ level: "easy" }, BEFORE_MATE);
  await visit.press("Player 1");
  await visit.enter("Name", "Player 2");
  await visit.move("h5f7");
  await visit.sees("#banner", "+10 points for Player 1");
  await page.reload();
  await visit.sees("#banner", "+10 points for Player 1");
  await visit.sees("#leaderboard li", "Player 20 points");
});

testEachHand("a mistyped name is renamed and deleted", async (visit) => {
  await visit.openGame({ level: "easy" }, BEFORE_MATE, "Qxf7");
  await visit.press("Sign in");
  await visit.enter("Name", "Strase");
  await visit.press("Strase");
  await visit.enter("New name", "Straße");
  await visit.sees("#leaderboard", "Straße10 points");
  await visit.press("Straße");
  await visit.enter("Name", "STRAS\u2060SE");
  await visit.loses("dialog[open]");
  assert.equal(await visit.page.locator("#leaderboard li").count(), 1);
  await visit.press("Straße");
  await visit.press("Delete profile");
  await visit.press("Delete");
  await visit.sees("#guest-points", "10 points as a guest");
  await visit.loses("#leaderboard li");
});

// At any hour, the day in one of these is not the UTC day.
for (const timezoneId of ["Pacific/Pago_Pago", "Pacific/Kiritimati"]) {
  pageTest(`a game is dated by the day of its first move in ${timezoneId}`, async (visit) => {
    const today = () => new Date().toLocaleDateString("sv", { timeZone: timezoneId });
    const page = await visit.open("?position=518");
    visit.server.sql("UPDATE games SET dealt_at = dealt_at - 5 * 86400000");
    const before = today();
    await Promise.all([page.waitForResponse("**/move"), visit.move("e2e4")]);
    const days = `${before}|${today()}`;
    assert.match((await (await page.request.get(`${visit.server.address}api/games/1/pgn`)).text()).replaceAll(".", "-"), new RegExp(days));
    await visit.press("Games");
    await visit.sees("#games", new RegExp(days));
  }, { timezoneId });
}

pageTest("the dark theme is there before any module has run", async (visit) => {
  const page = await visit.open();
  await visit.press("Dark theme");
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await page.route("**/main.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.reload();
  assert.equal(await background(), dark);
});

pageTest("both screens work below a sub-path", async (visit) => {
  const { address } = visit.server;
  await visit.context.route(`${address}**`, (route) => {
    const url = route.request().url();
    return url.startsWith(`${address}chess/`) ? route.continue({ url: url.replace("/chess/", "/") }) : route.abort();
  });
  const page = await visit.open("chess/?position=518");
  await visit.twoPlayers();
  await visit.move("e2e4");
  await visit.press("Analyse");
  await visit.sees("#depth", "Depth");
  assert.ok(page.url().startsWith(`${address}chess/analysis.html`));
});
