// The analysis board, the review, and trying again.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { BEFORE_MATE, pageTest, testEachHand } from "./visit.js";

const SOURCE = "Number, FEN or PGN";
/** White's Rc7 allows mate, and h3, g3 and Kf1 all hold. */
const BACK_RANK = "3r2k1/5ppp/8/8/8/8/5PPP/2R3K1 w - - 0 30";

/** Waits for the moves, with a bar between paragraphs. */
const seesTree = (visit, text) =>
  visit.page.waitForFunction((expected) => {
    const write = (paragraph) => [...paragraph.children].map(({ textContent }) => textContent).join(" ");
    return [...document.querySelectorAll("#tree p")].map(write).join(" | ").replaceAll("\u00a0", "") === expected;
  }, text);

testEachHand("variations are played, promoted, deleted, exported and played from", async (visit) => {
  const page = await visit.open("analysis.html?position=0");
  await visit.sees("#title", "Position #0");
  await visit.enter(SOURCE, '[White "<b>A</b>"]\n\n1. e4 e5 {<i>Open</i>} 2. Nf3 *');
  await visit.sees("#players", "<b>A</b>");
  await visit.press("Show the next move");
  await visit.move("c7c5 g1f3");
  await seesTree(visit, "1.e4 e5 <i>Open</i> | 1…c5 2.Nf3 | 2.Nf3");
  await visit.sees("#lines", /2….+3\./);
  await visit.seesMark("polygon.best");
  await visit.press("Promote");
  await seesTree(visit, "1.e4 c5 | 1…e5 <i>Open</i> 2.Nf3 | 2.Nf3");
  await visit.press("Delete");
  await seesTree(visit, "1.e4 c5 | 1…e5 <i>Open</i> 2.Nf3");
  await visit.press("Undo");
  await page.reload();
  await seesTree(visit, "1.e4 c5 | 1…e5 <i>Open</i> 2.Nf3 | 2.Nf3");
  assert.match(readFileSync(await visit.downloaded(), "utf8"), /1\. e4 c5 \(1\.\.\. e5 \{<i>Open<\/i>\} 2\. Nf3\) 2\. Nf3 \*/);

  await visit.press("Play from here");
  await visit.sees("#bottom-player", "no points");
  await visit.move("d7d6");
  assert.match(await visit.moveList(2), /^d6 /);
  assert.equal(await page.locator("#moves li").first().getAttribute("data-number"), "2");
});

testEachHand("a game is reviewed from its result, and its mistake is tried again", async (visit) => {
  const { id } = await visit.server.ask("games", { position: BACK_RANK, elo: 2800 });
  const page = await visit.open(`?game=${id}`);
  await visit.move("c1c7");
  await visit.press("Review", "#banner");
  await visit.sees("#accuracy", /Blunders10/);
  await visit.sees("#tree", "Rc7??");
  await visit.press("Next mistake");
  await visit.sees("#verdict", /Blunder\. It allows mate in 1\. Better was 30\./);
  await visit.seesMark('.bad[data-mark="c1c7"]');

  await visit.press("Try again");
  await visit.sees("#retry-task", "Find a better move for White");
  assert.equal(await page.locator("#lines").isVisible(), false);
  for (const [move, verdict] of [["c1c7", "from the game"], ["c1c6", "a blunder"], ["h2h3", /h3 is (a good|the best)/], ["g2g3", /g3 is (a good|the best)/]]) {
    await visit.move(move);
    await visit.sees("#retry-verdict", verdict);
  }
  await visit.press("Answer");
  await visit.sees("#retry-verdict", "Best was");
  await visit.press("Done");
  await visit.press("Next mistake");
  await visit.press("Better line");
  await page.locator("#tree .variation button:first-child[aria-current]").waitFor();

  await visit.open(`analysis.html?game=${id}`);
  await visit.sees("#tree", "Rc7??");
});

pageTest("a FEN shows its mate in the bar, a line plays its move, and the engine can rest", async (visit) => {
  const page = await visit.open("analysis.html");
  await visit.enter(SOURCE, "3r2k1/5ppp/8/8/8/8/5PPP/6K1 b");
  await visit.sees("#score", "#-1");
  assert.equal(await page.getByRole("meter").getAttribute("aria-valuenow"), "0");
  await page.locator("#lines button").first().click();
  await visit.sees("#depth", "Black wins by checkmate");
  await page.keyboard.press("ArrowLeft");
  await visit.seesMark('[data-mark="d8d1"]');
  await page.getByLabel("Engine").uncheck();
  assert.equal(await page.locator("#marks *").count(), 0);
  await visit.press("Briefing");
  await visit.seesMark('.best[data-mark="d8d1"]');
});

pageTest("a dropped file in Windows-1252 offers its games and names the bad one", async (visit) => {
  const page = await visit.open("analysis.html");
  const bytes = [...Buffer.from('[White "Müller, Jürgen"]\r\n\r\n1. e4 *\r\n\r\n1. e5 *\r\n\r\n1. d4 -- 2. c4 *\r\n', "latin1")];
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(content)], "games.pgn"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, bytes);
  await visit.sees("#players", "Müller, Jürgen");
  await visit.sees("#offers-note", "1 game cannot be read. Game 2, line 5");
  await page.getByLabel("Games in the file").selectOption({ index: 2 });
  await seesTree(visit, "1.d4 -- 2.c4");
  await visit.press("Show the latest move");
  await visit.sees("#lines", "2…");

  await page.setInputFiles("#file", { name: "huge.pgn", mimeType: "text/plain", buffer: Buffer.alloc(9 << 20, " ") });
  await visit.sees("#open-form .error", "at most 4 MB");
  await seesTree(visit, "1.d4 -- 2.c4");
  visit.excuse(/status of 422/);
});

pageTest("a stored game opens from the list, and the graph leads to a move", async (visit) => {
  await visit.server.game({}, BEFORE_MATE, "Qxf7");
  const page = await visit.open("analysis.html");
  await visit.press("Games");
  await page.click("#games a");
  await seesTree(visit, "1.e4 e5 2.Bc4 Nc6 3.Qh5 Nf6 4.Qxf7#");
  await visit.press("Review");
  await page.locator("#graph circle.blunder").click();
  await visit.sees("#verdict", "Nf6?? Blunder");
  await visit.move("a2a3");
  await page.locator("#tree .variation").waitFor();
  await page.locator("#move-scroller").press("ArrowUp");
  await visit.sees("#tree [aria-current]", "Qxf7#");
});
