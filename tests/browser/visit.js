// Gives each test its own server, database and browser tab.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM =
  process.env.BACKRANK ?? fileURLToPath(new URL("../../target/debug/backrank", import.meta.url));

const onPath = (name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

class Visit {
  folder = mkdtempSync(join(tmpdir(), "backrank-"));
  port = "0";
  /** Console errors, exceptions, and requests that leave the server. */
  problems = [];

  async startServer() {
    const options = ["--no-open", "--port", this.port, "--data-dir", this.folder];
    this.server = spawn(PROGRAM, ["play", ...options], { stdio: ["ignore", "pipe", "inherit"] });
    const [output] = await once(this.server.stdout, "data");
    [this.address, this.port] = /http:\S+:(\d+)\//.exec(output);
  }

  async killServer() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  async open(query = "") {
    this.page = await this.context.newPage();
    this.page.on("pageerror", (error) => this.problems.push(error.message));
    this.page.on("console", (line) => line.type() === "error" && this.problems.push(line.text()));
    this.page.on("request", (request) => {
      if (!request.url().startsWith(this.address)) this.problems.push(request.url());
    });
    await this.page.goto(this.address + query);
    await this.sees("#title", "Position #");
    return this.page;
  }

  /** Writes moves into the newest game, since nobody can choose the computer's. */
  async seed(moves) {
    const update = `UPDATE games SET moves = '${moves}' WHERE id = (SELECT max(id) FROM games)`;
    execFileSync("sqlite3", ["-cmd", ".timeout 5000", join(this.folder, "play.sqlite"), update]);
    await this.page.reload();
  }

  /** Takes note of the one kind of console error that a test causes on purpose. */
  excuse(pattern) {
    this.problems = this.problems.filter((problem) => !pattern.test(problem));
  }

  sees(selector, text) {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  seesSquare(label) {
    return this.page.getByRole("gridcell", { name: label, exact: true }).waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  square(name, marks = "") {
    return this.page.locator(`[data-square="${name}"]${marks}`);
  }

  /** Plays moves such as "e2e4 e7e5" by "click" or "tap". */
  async move(moves, gesture = "click") {
    for (const move of moves.split(" ")) {
      await this.square(move.slice(0, 2), ".movable")[gesture]();
      await this.square(move.slice(2))[gesture]();
    }
  }

  async enter(label, text) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  /** Waits until the move list is this long, and returns it. */
  async moveList(plies) {
    const buttons = this.page.locator("#moves button");
    await buttons.nth(plies - 1).waitFor();
    await buttons.nth(plies).waitFor({ state: "detached" });
    return (await buttons.allTextContents()).join(" ");
  }

  async twoPlayers() {
    await this.page.getByLabel("Two players").check();
    await this.sees("#status", "White to move");
  }

  async copied(button) {
    await this.press(button);
    await this.sees("#toast", new RegExp(`${button.split(" ")[1]} copied`, "i"));
    return this.page.evaluate("navigator.clipboard.readText()");
  }
}

/** A test that also fails on any console error. `device` holds Playwright's context options. */
export function pageTest(name, steps, device = {}) {
  test(name, async () => {
    const visit = new Visit();
    await visit.startServer();
    try {
      visit.context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        permissions: ["clipboard-read", "clipboard-write"],
        ...device,
      });
      await steps(visit);
      assert.deepEqual(visit.problems, []);
    } finally {
      await visit.context?.close();
      await visit.killServer();
      rmSync(visit.folder, { recursive: true });
    }
  });
}
