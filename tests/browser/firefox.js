// A game and its review in Firefox. Playwright drives only its own build, so Puppeteer does this.

import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { onPath } from "./server.js";

const executablePath = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");

export async function playAndReview(context, address) {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  context.after(() => browser.close());
  const [page, problems] = [await browser.newPage(), []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => problems.push(error.message));
  await page.setViewport({ width: 1280, height: 800 });
  const sees = (selector, text) =>
    page.waitForFunction((where, what) => document.querySelector(where)?.textContent.includes(what), {}, selector, text);
  const move = async (from, to) => {
    await page.locator(`[data-square="${from}"].movable`).click();
    await page.locator(`[data-square="${to}"].target`).click();
  };

  await page.goto(`${address}?position=518`);
  await move("e2", "e4");
  await page.waitForSelector("#moves .by-black");
  await page.locator("[value=person]").click();
  await page.locator("#new-game").click();
  await sees("#status", "White to move");
  for (const [from, to] of [["f2", "f3"], ["e7", "e5"], ["g2", "g4"], ["d8", "h4"]]) await move(from, to);
  await sees("#banner", "Black wins");
  await page.locator("#review").setVisibility("visible").click();
  await page.waitForSelector("#graph circle.blunder");
  await page.locator("#tree .blunder").click();
  await sees("#verdict", "It allows mate in 1.");
  await sees("#score", "#-1");
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/firefox.png` });
  assert.deepEqual(problems, []);
}
