// Never a move, or a press, that was not meant.

import assert from "node:assert/strict";
import { BEFORE_MATE, PHONE, pageTest } from "./visit.js";

const MATE_ON_D3 = "7K/8/8/8/8/8/1ppp1N2/1bkb4 w";
const SELECTED = '[aria-selected="true"]';

/** A finger that goes down at one point and up at another. */
async function swipe(page, [x, y], [endX, endY]) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", { x, y });
  for (const share of [0.1, 0.2, 0.4, 0.7, 1]) await send("touchMove", { x: x + (endX - x) * share, y: y + (endY - y) * share });
  await send("touchEnd");
}

async function drag({ mouse }, from, to) {
  await mouse.move(...from);
  await mouse.down();
  await mouse.move(...to, { steps: 2 });
  await mouse.up();
}

for (const [hand, gesture, device] of [["mouse", drag, {}], ["finger", swipe, PHONE]]) {
  pageTest(`a ${hand} that slips over a square's edge selects, and one that travels moves`, async (visit) => {
    const page = await visit.open("?position=518");
    await visit.twoPlayers();
    for (const [square, slip] of [["e2", 4], ["d2", 12]]) {
      await visit.square(square).scrollIntoViewIfNeeded();
      const [x, y] = await visit.point(square, 20, 2);
      await gesture(page, [x, y], [x, y - slip]);
      await visit.square(square, SELECTED).waitFor();
    }
    await gesture(page, await visit.point("c2"), await visit.point("c3"));
    assert.equal(await visit.moveList(1), "c3");
  }, device);
}

pageTest("a press on a target that is dragged away, or a right click in a drag, moves nothing", async (visit) => {
  const page = await visit.openGame({}, "e2e4 e7e5");
  await visit.square("d2").click();
  await drag(page, await visit.point("d4"), await visit.point("a5"));
  await page.mouse.move(...(await visit.point("c2")));
  await page.mouse.down();
  await page.mouse.move(...(await visit.point("c4")));
  await page.mouse.down({ button: "right" });
  await page.mouse.up({ button: "right" });
  await page.mouse.up();
  await visit.move("a2a3");
  assert.equal(await visit.moveList(3), "e4 e5 a3");
});

pageTest("a scroll that starts on a dotted square scrolls", async (visit) => {
  const page = await visit.openGame({}, "e2e4 e7e5");
  await visit.square("d2").tap();
  await visit.square("d4", ".target").waitFor();
  const [x, y] = await visit.point("d4");
  await swipe(page, [x, y], [x, y - 150]);
  await page.waitForFunction(() => scrollY > 50);
  assert.equal(await visit.moveList(2), "e4 e5");
}, PHONE);

/** The second click comes when whatever the first has opened is there. */
async function doubleClick({ mouse }, point) {
  await mouse.click(...point);
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

for (const reducedMotion of ["no-preference", "reduce"]) {
  pageTest(`a double click on the mating square or a game's row shows the result (${reducedMotion})`, async (visit) => {
    const page = await visit.openGame({}, BEFORE_MATE, "Qxf7");
    const again = page.getByRole("button", { name: "Play again" });
    await again.click({ trial: true });
    const spot = middle(await again.boundingBox());
    const showsResult = async (games) => {
      await again.click({ trial: true });
      assert.equal(visit.server.sql("SELECT count(*) FROM games"), `${games}`);
    };

    for (let copies = 0; copies < 9; copies++) await visit.server.game({}, BEFORE_MATE, "Qxf7");
    await visit.press("Games");
    await page.locator("#games a").first().click({ trial: true });
    await doubleClick(page, spot);
    await showsResult(10);

    await page.goto(`${visit.server.address}?game=${await visit.server.game({ position: MATE_ON_D3 }, "")}`);
    await visit.square("f2").click();
    const [{ x, y, width }, left] = [await visit.square("d3").boundingBox(), spot[0] - 20];
    assert.ok(left > x && left < x + width && spot[1] > y && spot[1] < y + width, "the button is not over d3");
    await doubleClick(page, [left, spot[1]]);
    await showsResult(11);
  }, { reducedMotion });
}

pageTest("a bishop's move is never read as a pawn's", async (visit) => {
  await visit.openGame({}, "b2b3 c7c5 h2h3 c5c4");
  await visit.enter("Type a move", "Bc4");
  await visit.sees("#move-form .error", "Bc4");
  await visit.enter("Type a move", "bxc4");
  assert.equal(await visit.moveList(5), "b3 c5 h3 c4 bxc4");
  visit.excuse(/status of 422/);
});

pageTest("while looking back, a typed move is refused and Undo is off", async (visit) => {
  const page = await visit.openGame({}, "e2e4 e7e5");
  await visit.press("e4, White pawn e2 to e4");
  await visit.enter("Type a move", "Nf3");
  await visit.sees("#move-form .error", "earlier position");
  assert.equal(await page.locator("#undo").isDisabled(), true);
  await visit.press("Show the latest move");
  await visit.loses("#move-form .error");
  assert.equal(await visit.moveList(2), "e4 e5");
});

pageTest("Undo in a finished game loses nothing", async (visit) => {
  const page = await visit.openGame({}, BEFORE_MATE, "Qxf7");
  const finished = await visit.server.ask("games/1");
  await visit.press("e4, White pawn e2 to e4");
  await page.locator("#undo").click({ force: true });
  await visit.press("Show the latest move");
  await visit.press("Undo");
  await visit.sees("#toast", "The finished game is kept");
  await visit.moveList(6);
  assert.deepEqual(await visit.server.ask("games/1"), finished);
});

pageTest("a typed promotion asks which piece, unless it names one", async (visit) => {
  const page = await visit.openGame({ position: "8/PP6/8/8/8/7k/8/7K w" }, "");
  await page.getByLabel("Ask which piece to promote to").check();
  await visit.enter("Type a move", "a8");
  await visit.press("Knight");
  await visit.enter("Type a move", "Kg3");
  await visit.enter("Type a move", "b8=Q");
  assert.equal(await visit.moveList(3), "a8=N Kg3 b8=Q+");
});

pageTest("arrows look back after a mouse move, and a reply leaves the player there", async (visit) => {
  const page = await visit.open("?position=518");
  const { held } = await visit.hold("**/reply");
  await visit.move("e2e4");
  await page.keyboard.press("ArrowLeft");
  await visit.seesSquare("e2, white pawn");
  await (await held).continue();
  await visit.moveList(2);
  assert.equal(await page.textContent("#status"), "Showing an earlier position");
  await visit.seesSquare("e2, white pawn");
});

pageTest("a move that is not confirmed gets a warning until it is", async (visit) => {
  await visit.openGame({}, "e2e4");
  const { held } = await visit.hold("**/move");
  await visit.move("e7e5");
  await visit.sees("#toast", "not saved yet");
  await (await held).continue();
  await visit.loses("#toast");
});

pageTest("an error goes with its cause", async (visit) => {
  const page = await visit.openGame({}, "e2e4");
  await visit.enter("Type a move", "Ke2");
  await visit.sees("#move-form .error", "not a legal move");
  await visit.move("e7e5");
  await visit.loses("#move-form .error");
  await visit.enter("Position number or back rank", "960");
  await visit.sees("#position-form .error", "0 to 959");
  await visit.press("New Position");
  await visit.loses("#position-form .error");

  await visit.press("Sign in");
  await visit.enter("Name", "\u3164");
  await visit.sees("#sign-in-form .error", "visible character");
  await page.keyboard.press("Escape");
  await visit.press("Sign in");
  await visit.loses("#sign-in-form .error");
  await page.keyboard.press("Escape");

  await visit.server.kill();
  await visit.enter("Type a move", "e4");
  await visit.sees("#move-form .error", "Cannot reach");
  await visit.server.start();
  await visit.press("Games");
  await visit.loses("#move-form .error");
  visit.excuse(/status of 422|ERR_CONNECTION_REFUSED/);
});

pageTest("Escape and the backdrop close every dialog and the banner", async (visit) => {
  const page = await visit.openGame({}, BEFORE_MATE);
  for (const opener of ["How to play", "Games", "Sign in", "Resign"]) {
    for (const close of [() => page.keyboard.press("Escape"), () => page.mouse.click(5, 400)]) {
      await visit.press(opener);
      await page.locator("dialog[open] h2").click();
      await page.locator("dialog[open]").waitFor();
      await close();
      await visit.loses("dialog[open]");
    }
  }
  await visit.move("h5f7");
  await visit.sees("#banner", "White wins");
  await page.keyboard.press("Escape");
  await visit.loses("#banner");
  await page.reload();
  await visit.sees("#banner", "White wins");
  await page.waitForTimeout(700);
  await visit.square("a1").click();
  await visit.loses("#banner");
});
