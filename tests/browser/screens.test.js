// Every screen at each size and in both themes. With SCREENSHOTS set to a folder, it keeps pictures.

import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { BEFORE_MATE, pageTest } from "./visit.js";

const SIZES = [[375, 667], [667, 375], [1280, 800]];
const THEMES = ["light", "dark"];

/** What sticks out of the window, or out of a box that would cut it off. Runs in the page. */
function findCutOff() {
  const cut = [];
  const board = document.querySelector("#board").getBoundingClientRect();
  if (board.top < 0 || board.bottom > innerHeight || board.right > innerWidth || board.width < 270) cut.push("the board");
  if (document.documentElement.scrollWidth > innerWidth) cut.push("the page");
  for (const box of document.querySelectorAll(".card, .masthead, .heading, .player, .toolbar, dialog[open], #banner")) {
    const isClipped = getComputedStyle(box).overflowY === "hidden" && box.scrollHeight > box.clientHeight + 1;
    if (isClipped || box.scrollWidth > box.clientWidth + 1) cut.push(box.id || box.className);
  }
  return cut;
}

async function inspect({ page, problems }, name) {
  await page.evaluate(axe.source);
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    for (const colorScheme of THEMES) {
      const where = `${name}-${width}x${height}-${colorScheme}`;
      await page.emulateMedia({ colorScheme });
      await page.evaluate(() => scrollTo(0, 0));
      problems.push(...(await page.evaluate(findCutOff)).map((part) => `${where}: ${part} is cut off`));
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      problems.push(...serious.map(({ id, nodes }) => `${where}: ${id} at ${nodes[0].target}`));
      if (!process.env.SCREENSHOTS) continue;
      const fullPage = !(await page.locator("dialog[open]").count());
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${where}.png`), fullPage });
    }
  }
}

const STILL = { reducedMotion: "reduce" };

pageTest("the playing screens fit and can be read", async (visit) => {
  await visit.server.ask("sign-in", { name: "Player 1" });
  await visit.openGame({ level: "easy" }, BEFORE_MATE, "Qxf7");
  await inspect(visit, "result");
  for (const [opener, name] of [["Games", "games"], ["Player 1", "profile"], ["How to play", "help"]]) {
    await visit.press(opener);
    await visit.page.locator("dialog[open]").waitFor();
    await inspect(visit, name);
    await visit.page.keyboard.press("Escape");
  }
  await visit.open();
  await inspect(visit, "start");
  await visit.press("Hint");
  await inspect(visit, "question");
}, STILL);

pageTest("the training screens fit and can be read", async (visit) => {
  const page = await visit.open("?position=205/739");
  await page.click("#training summary");
  for (const [label, value] of [["Rating", "1500"], ["Clock, minutes", "15"], ["Study time, minutes", "30"]]) {
    await visit.enter(label, value, "Tab");
  }
  await visit.sees("#study", "Study time");
  await visit.press("Briefing on this position");
  await visit.pick("Castling");
  await inspect(visit, "training");
}, STILL);

pageTest("the analysis screens fit and can be read", async (visit) => {
  const page = await visit.open("analysis.html?position=205");
  await page.getByLabel("Engine").uncheck();
  await visit.press("Briefing");
  await visit.pick("Traps");
  await inspect(visit, "briefing");
  const moves = "1. e4 e5 2. Bc4 (2. Nf3 Nc6 (2... d6 {Philidor's defence})) 2... Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
  await visit.enter("Number, FEN or PGN", `[White "Player 1"]\n[Black "Player 2"]\n\n${moves}`);
  await visit.sees("#players", "Player 1");
  await visit.press("Review");
  await page.locator("#graph circle.blunder").click();
  await inspect(visit, "review");
  await visit.press("Try again");
  await inspect(visit, "retry");
  await visit.press("Stop");
  await visit.press("Review");
  await page.locator("#tree button", { hasText: "Bc4" }).click();
  await page.getByLabel("Engine").check();
  await visit.sees("#depth", /Depth \d\d/);
  await inspect(visit, "analysis");
}, STILL);

pageTest("the whole board shows in any window, with coordinates that can be read", async (visit) => {
  const luminance = (color) => {
    const [red, green, blue] = color.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  for (const address of ["", "analysis.html"]) {
    const page = await visit.open(address);
    for (const [width, height] of [[780, 700], [667, 375], [568, 320], [320, 568], [799, 520], [800, 600], [932, 430], [1140, 700]]) {
      await page.setViewportSize({ width, height });
      assert.deepEqual(await page.evaluate(findCutOff), [], `${address} ${width}x${height}`);
    }
    await page.setViewportSize({ width: 320, height: 568 });
    for (const colorScheme of THEMES) {
      await page.emulateMedia({ colorScheme });
      const labels = await page.locator(".coordinate").evaluateAll((all) =>
        all.map((label) => [getComputedStyle(label).fontSize, getComputedStyle(label).color, getComputedStyle(label.parentElement).backgroundColor]),
      );
      assert.equal(labels.length, 16);
      for (const [size, ink, square] of labels) assert.ok(parseFloat(size) >= 12 && luminance(square) / luminance(ink) >= 4.5);
    }
  }
});
