// Puts the analysis screen together.

import { Board } from "../board/board.js";
import { BriefingPanel } from "../briefing/briefing.js";
import { byId } from "../shared/dom.js";
import { onClick, warn } from "../shared/feedback.js";
import { setUpFrame } from "../shared/frame.js";
import { setUpGamesList } from "../shared/games-list.js";
import { explain } from "../shared/wording.js";
import { setUpControls } from "./controls.js";
import { setUpLines } from "./lines.js";
import { Retry } from "./retry.js";
import { ReviewPanel } from "./review.js";
import { openDesk, setUpSources, wantsReview } from "./source.js";
import { setUpTreeView } from "./tree-view.js";

async function main() {
  const [, desk] = await Promise.all([setUpFrame(), openDesk()]);
  if (!desk) return;
  const board = new Board(byId("board"));
  const [review, briefing] = [new ReviewPanel(desk, board), new BriefingPanel(board)];
  const retry = new Retry(desk, board, review);
  setUpControls(desk, board, (step) => (desk.mode === "retry" ? retry.judge(step) : desk.change({ play: [step.uci] })));
  if (wantsReview()) review.open();
  setUpLines(desk, board);
  setUpTreeView(desk, review);
  setUpSources(desk);
  setUpGamesList();
  onClick("show-briefing", () => desk.turnTo(briefing.isOpen ? "lines" : "briefing"));
  desk.watch(() => {
    briefing.show(desk.mode === "briefing" ? desk.node.fen : undefined);
    document.body.dataset.mode = desk.mode;
  });
}

main().catch((error) => warn(explain(error)));
