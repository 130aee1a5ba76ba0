// Gives each test its own server, database and browser tab.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { CHROMIUM, Server } from "./server.js";

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
/** From position 518, White mates with Qxf7. */
export const BEFORE_MATE = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6";

const browser = await chromium.launch(CHROMIUM);
after(() => browser.close());

class Visit {
  /** Console errors, exceptions, and requests that leave the server. */
  problems = [];

  constructor(server, hand) {
    this.server = server;
    this.hand = hand;
  }

  async open(address = "") {
    this.page = await this.context.newPage();
    this.page.on("pageerror", (error) => this.problems.push(error.message));
    this.page.on("console", (line) => line.type() === "error" && this.problems.push(line.text()));
    this.page.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(this.server.address)) this.problems.push(request.url());
    });
    await this.page.goto(this.server.address + address);
    await this.page.locator(".square, dialog[open]").first().waitFor();
    return this.page;
  }

  async openGame(terms, moves, lastMove) {
    return this.open(`?game=${await this.server.game(terms, moves, lastMove)}`);
  }

  /** Takes note of the one kind of console error that a test causes on purpose. */
  excuse(pattern) {
    this.problems = this.problems.filter((problem) => !pattern.test(problem));
  }

  sees(selector, text) {
    return this.page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
  }

  loses(selector) {
    return this.page.locator(selector).first().waitFor({ state: "hidden" });
  }

  seesSquare(label) {
    return this.page.getByRole("gridcell", { name: label, exact: true }).waitFor();
  }

  seesMark(selector) {
    return this.page.locator(`#marks ${selector}`).first().waitFor({ state: "attached" });
  }

  /** Goes to a control as a keyboard does. */
  async tabTo(control) {
    await control.and(this.page.locator(":not(:disabled)")).waitFor();
    for (let presses = 0; !(await control.evaluate((it) => it.matches(":focus"))); presses++) {
      assert.ok(presses < 100, `Tab does not reach ${control}`);
      await this.page.keyboard.press("Tab");
    }
  }

  /** Presses a control with this visit's hand. */
  async use(control, key = "Enter") {
    if (this.hand !== "keyboard") return control[this.hand === "touch" ? "tap" : "click"]();
    await this.tabTo(control);
    await this.page.keyboard.press(key);
  }

  async press(name, within = "body") {
    const [parent, options] = [this.page.locator(within), { name, exact: true }];
    await this.use(parent.getByRole("button", options).or(parent.getByRole("link", options)));
  }

  /** Chooses one of a group's radio buttons. */
  async pick(name) {
    const radio = this.page.getByRole("radio", { name });
    if (this.hand !== "keyboard") return this.use(radio);
    await this.tabTo(this.page.locator(`[name=${await radio.getAttribute("name")}]:checked`));
    while (!(await radio.isChecked())) await this.page.keyboard.press("ArrowRight");
  }

  square(name, marks = "") {
    return this.page.locator(`[data-square="${name}"]${marks}`);
  }

  /** A point in a square, by its distances from the left and top edges or else in the middle. */
  async point(name, left, top) {
    const { x, y, width } = await this.square(name).boundingBox();
    return [x + (left ?? width / 2), y + (top ?? width / 2)];
  }

  async useSquare(name) {
    if (this.hand !== "keyboard") return this.use(this.square(name));
    const focused = this.page.locator('.square[tabindex="0"]');
    await this.tabTo(focused);
    const [from, to] = [await focused.boundingBox(), await this.square(name).boundingBox()];
    for (const [axis, keys] of [["x", ["ArrowLeft", "ArrowRight"]], ["y", ["ArrowUp", "ArrowDown"]]]) {
      const steps = Math.round((to[axis] - from[axis]) / to.width);
      for (let step = 0; step < Math.abs(steps); step++) await this.page.keyboard.press(keys[Number(steps > 0)]);
    }
    await this.page.keyboard.press("Enter");
  }

  /** Plays moves such as "e2e4 e7e5" on the board. */
  async move(moves) {
    for (const move of moves.split(" ")) {
      await this.square(move.slice(0, 2), ".movable").waitFor();
      await this.useSquare(move.slice(0, 2));
      await this.useSquare(move.slice(2));
    }
  }

  async enter(label, text, key = "Enter") {
    const field = this.page.getByLabel(label, { exact: true });
    if (this.hand === "keyboard") await this.tabTo(field);
    await field.fill(text);
    await field.press(key);
  }

  /** Waits until the move list is this long, and returns it. */
  async moveList(plies) {
    const buttons = this.page.locator("#moves button");
    await buttons.nth(plies - 1).waitFor();
    await buttons.nth(plies).waitFor({ state: "detached" });
    return (await buttons.allTextContents()).join(" ");
  }

  async twoPlayers() {
    await this.pick("Two players");
    await this.sees("#status", "White to move");
  }

  async copied(button) {
    await this.press(button);
    await this.sees("#toast", new RegExp(`${button.split(" ")[1]} copied`, "i"));
    return this.page.evaluate("navigator.clipboard.readText()");
  }

  /** The path of the PGN that the page hands over. */
  async downloaded() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Download PGN")]);
    return download.path();
  }

  /** Holds back the next request to a route, and gives a promise of it. */
  async hold(pattern) {
    let hold;
    const held = new Promise((resolve) => (hold = resolve));
    await this.page.route(pattern, hold, { times: 1 });
    return { held };
  }
}

/** A test that also fails on any console error. `device` holds Playwright's context options. */
export function pageTest(name, steps, { hand, ...device } = {}) {
  test(name, async () => {
    const visit = new Visit(await new Server().start(), hand ?? (device.hasTouch ? "touch" : "mouse"));
    try {
      visit.context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        permissions: ["clipboard-read", "clipboard-write"],
        ...device,
      });
      // A review on a busy machine can take a while.
      visit.context.setDefaultTimeout(90_000);
      await steps(visit);
      assert.deepEqual(visit.problems, []);
    } finally {
      await visit.context?.close();
      await visit.server.remove();
    }
  });
}

export function testEachHand(name, steps) {
  pageTest(`${name}, by mouse`, steps);
  pageTest(`${name}, by touch`, steps, PHONE);
  pageTest(`${name}, by keyboard`, steps, { hand: "keyboard" });
}
