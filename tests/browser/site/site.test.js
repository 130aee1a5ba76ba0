// The page without a server, as `make site` leaves it.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { playAndReview } from "../firefox.js";
import { CHROMIUM, Server } from "../server.js";
import { SITE, StaticHost } from "./static-host.js";

/** A phone's browser, which keeps its storage when it is started again. */
class Phone {
  profile = mkdtempSync(join(tmpdir(), "backrank-profile-"));
  problems = [];

  async start() {
    await this.context?.close();
    this.context = await chromium.launchPersistentContext(this.profile, { ...CHROMIUM, viewport: { width: 375, height: 667 } });
    this.context.setDefaultTimeout(240_000);
    this.context.on("weberror", (error) => this.problems.push(error.error().message));
    this.context.on("console", (line) => {
      const isStop = line.location().url.startsWith("blob:");
      if (line.type() === "error" && !isStop) this.problems.push(line.text());
    });
  }

  async open(address) {
    const page = await this.context.newPage();
    await page.goto(address);
    await page.locator(".square").first().waitFor();
    return page;
  }
}

function siteTest(name, steps) {
  test(name, async () => {
    const [host, phone] = [await new StaticHost(SITE).start(), new Phone()];
    try {
      await phone.start();
      await steps(phone, host);
      assert.deepEqual(phone.problems, []);
    } finally {
      host.stop();
      await phone.context?.close();
      rmSync(phone.profile, { recursive: true });
    }
  });
}

const sees = (page, selector, text) => page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

async function move(page, moves) {
  for (const uci of moves.split(" ")) {
    await page.locator(`[data-square="${uci.slice(0, 2)}"].movable`).click();
    await page.locator(`[data-square="${uci.slice(2)}"].target`).click();
  }
}

async function twoPlayers(phone, address) {
  const page = await phone.open(`${address}?position=518`);
  await page.getByRole("radio", { name: "Two players" }).click();
  await sees(page, "#status", "White to move");
  return page;
}

/** Marches the king forward whenever it can, which soon loses. */
async function playToTheEnd(page) {
  const banner = page.locator("#banner #review");
  for (let plies = 0; ; plies += 2) {
    const reply = plies ? page.locator("#moves button").nth(plies - 1) : page.locator(".movable").first();
    await reply.or(banner).filter({ visible: true }).first().waitFor();
    await page.locator(".movable").or(banner).filter({ visible: true }).first().waitFor();
    if (await banner.isVisible()) return;
    const king = page.getByRole("gridcell", { name: /white king/i }).and(page.locator(".movable"));
    for (const piece of [...(await king.all()), ...(await page.locator(".movable").all())]) {
      await piece.click();
      if (await page.locator(".target").count()) break;
    }
    await page.locator(".target").first().click();
  }
}

siteTest("a game against Expert and its review are made offline, and outlast the browser", async (phone, host) => {
  let page = await phone.open(`${host.address}?position=518`);
  await isKept(page);
  host.stop();
  await page.getByRole("radio", { name: "Expert" }).click();
  await sees(page, "#top-player", "Expert");
  await playToTheEnd(page);
  await sees(page, "#banner", /by checkmate/);
  await page.locator("#review").click();
  await page.locator("#graph circle").first().waitFor();
  const [address, accuracy] = [page.url(), await page.locator("#accuracy").textContent()];

  await phone.start();
  page = await phone.open(host.address);
  await press(page, "Games");
  await sees(page, "#games", /Expert/);
  // Without workers, only a review that was kept can show.
  await phone.context.addInitScript("Worker = class { postMessage() {} terminate() {} }");
  page = await phone.open(address);
  await page.locator("#graph circle").first().waitFor();
  assert.equal(await page.locator("#accuracy").textContent(), accuracy);
});

siteTest("the analysis board has live lines", async (phone, host) => {
  const page = await phone.open(`${host.address}analysis.html?position=0`);
  await move(page, "e2e4");
  await sees(page, "#lines", /1….+2\./);
});

siteTest("two tabs share their games, and overwrite nothing", async (phone, host) => {
  const first = await twoPlayers(phone, host.address);
  await move(first, "e2e4");
  await sees(first, "#moves", "e4");
  const [same, other] = [await phone.open(first.url()), await phone.open(`${host.address}?position=0`)];
  await move(other, "a2a3");
  await move(same, "e7e5");
  await sees(same, "#moves", "e5");
  await first.evaluate("dispatchEvent(new Event('focus'))");
  await sees(first, "#moves", "e5");
  await press(first, "Games");
  await sees(first, "#games", "#518");
  assert.equal(await first.locator("#games li").count(), 2);
});

for (const [cause, sabotage] of [
  ["storage is full", "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }"],
  ["does not let the page store", "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }"],
]) {
  siteTest(`play goes on after "${cause}"`, async (phone, host) => {
    await phone.context.addInitScript(sabotage);
    const page = await phone.context.newPage();
    await Promise.all([sees(page, "#toast", cause), page.goto(`${host.address}?position=518`)]);
    await move(page, "e2e4");
    await page.locator("#moves .by-black").waitFor();
  });
}

siteTest("an update waits until the old version's tabs are closed", async (phone, host) => {
  let page = await twoPlayers(phone, host.address);
  await isKept(page);
  await move(page, "e2e4");
  host.edit = (file, bytes) =>
    file === "index.html" || file === "service-worker.js" ? `${bytes}`.replace("<title>", '<meta name="new"><title>').replace('"version":"', "$&2") : bytes;
  await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  await page.reload();
  await move(page, "e7e5");
  await sees(page, "#moves", "e5");
  assert.equal(await page.locator("meta[name=new]").count(), 0);

  await phone.start();
  page = await phone.open(host.address);
  await sees(page, "#moves", "e5");
  assert.equal(await page.locator("meta[name=new]").count(), 1);
});

siteTest("games move from the site to backrank play, and back", async (phone, host) => {
  const carry = async (from, to) => {
    await Promise.all([from, to].map((page) => press(page, "Games")));
    const [download] = await Promise.all([from.waitForEvent("download"), press(from, "Export all")]);
    await to.locator("#archive-file").setInputFiles(await download.path());
    await sees(to, "#toast", "Imported 1 new game");
    await from.keyboard.press("Escape");
    await to.locator("#games a").click();
  };
  const server = await new Server().start();
  try {
    const [site, native] = [await twoPlayers(phone, host.address), await phone.open(server.address)];
    await move(site, "e2e4");
    await sees(site, "#moves", "e4");
    await carry(site, native);
    await move(native, "c7c5");
    await sees(native, "#moves", "c5");
    await carry(native, site);
    await sees(site, "#moves", "c5");
  } finally {
    await phone.context.close();
    await server.remove();
  }
});

test("a game is played and reviewed in Firefox", async (context) => {
  const host = await new StaticHost(SITE).start();
  context.after(() => host.stop());
  await playAndReview(context, host.address);
});
