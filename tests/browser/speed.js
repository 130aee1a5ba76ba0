// The page's benchmark: how soon engine lines show, and what many games cost the lists.

import { chromium } from "playwright-core";
import { CHROMIUM, Server } from "./server.js";

const POSITIONS = 20;
const REQUESTS = 300;
const GAME = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6";

function summarise(times) {
  const sorted = times.toSorted((first, second) => first - second);
  return { median: Number(sorted[sorted.length >> 1].toFixed(2)), worst: Number(sorted.at(-1).toFixed(2)) };
}

/** Runs in the page. `nextLine()` gives the moment of the first frame with lines, once they have been cleared. */
function watchLines() {
  window.nextLine = (isCleared) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        const hasLine = Boolean(document.querySelector("#lines strong")?.textContent);
        isCleared ||= !hasLine;
        if (!isCleared || !hasLine) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now()));
      });
      observer.observe(document, { childList: true, subtree: true });
    });
  window.firstLine = window.nextLine(true);
  for (const type of ["keydown", "pointerup"]) addEventListener(type, ({ timeStamp }) => (window.actedAt = timeStamp), true);
}

async function timeLines() {
  const [server, browser] = [await new Server().start(), await chromium.launch(CHROMIUM)];
  const page = await browser.newPage();
  await page.addInitScript(watchLines);
  const time = async (action) => {
    await page.evaluate(() => void (window.awaited = window.nextLine(false)));
    await action();
    return page.evaluate(async () => (await window.awaited) - window.actedAt);
  };
  const times = { "link to first line": [], "opening to first line": [], "move to new lines": [] };
  const [linked, opened, moved] = Object.values(times);
  for (let round = 0; round < POSITIONS; round++) {
    await page.goto("about:blank");
    await page.goto(`${server.address}analysis.html?position=${round * 47}`);
    linked.push(await page.evaluate(() => window.firstLine));
    await page.fill("textarea", `${round * 47 + 23}`);
    opened.push(await time(() => page.press("textarea", "Enter")));
    await page.click('[data-square="e2"].movable');
    moved.push(await time(() => page.click('[data-square="e4"]')));
  }
  await browser.close();
  await server.remove();
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, summarise(all)]));
}

/** A server with this many games, each a win of one of five profiles against one of the levels. */
async function serverWith(games) {
  const server = await new Server().start();
  for (let profile = 1; profile <= 5; profile++) await server.ask("sign-in", { name: `Player ${profile}` });
  await server.game({ level: "easy" }, GAME, "Qxf7");
  const copied = "dealt_at, played_at, day, start_fen, color, moves, ending, winner, helped, begun, plain, ticking, win_moves";
  server.sql(`INSERT INTO games (profile_id, level, ${copied})
    SELECT 1 + value % 5, json_array('easy', 'normal', 'expert') ->> (value % 3), ${copied} FROM games, generate_series(2, ${games})`);
  return server;
}

async function timeLists() {
  const servers = [await serverWith(500), await serverWith(50_000)];
  const rows = {};
  for (const route of ["history", "history/100", "games", "leaderboard"]) {
    const times = servers.map(() => []);
    // In turn, so that a busy moment hits both alike.
    for (let request = 0; request < 2 * REQUESTS; request++) {
      const start = performance.now();
      await servers[request % 2].ask(route);
      times[request % 2].push(performance.now() - start);
    }
    const [few, many] = times.map((all) => summarise(all).median);
    rows[route] = { "500 games": few, "50,000 games": many, ratio: Number((many / few).toFixed(2)) };
  }
  await Promise.all(servers.map((server) => server.remove()));
  return rows;
}

console.log("All times are in milliseconds.");
console.table(await timeLines());
console.table(await timeLists());
