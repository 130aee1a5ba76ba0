// The engine's help with the game on the table: hints, the briefing, and the way to analysis.

/**
 * @import { Board } from "../board/board.js"
 * @import { Table } from "./table.js"
 */
import { arrow } from "../board/drawings.js";
import { BriefingPanel } from "../briefing/briefing.js";
import { Latest, lines } from "../shared/analysis-api.js";
import { agreesToHelp } from "../shared/dialogs.js";
import { byId, find, setText } from "../shared/dom.js";
import { onClick, toast } from "../shared/feedback.js";
import { numbered } from "../shared/wording.js";

/**
 * @param {Table} table
 * @param {Board} board
 */
export function setUpHelp(table, board) {
  const [briefing, hinting] = [new BriefingPanel(board), new Latest()];
  const labelBriefing = () => setText(byId("show-briefing"), briefing.isOpen ? "Close the briefing" : "Briefing on this position");
  /** Whether the player wants help with the position on the board, at its price. @param {string} action */
  const allows = async (action) => {
    if (!(await agreesToHelp(table.game, action))) return false;
    const { fen } = board;
    await table.ask("help");
    return fen === board.fen;
  };

  onClick("hint", async () => {
    if (!(await allows("Show a hint"))) return;
    const { startFen: fen, moves } = table.game;
    const found = await lines({ fen, moves: moves.map(({ uci }) => uci), hint: true }, hinting.renew());
    const best = found.lines[0]?.moves[0];
    if (!best) return;
    board.annotate("hint", [arrow(best, "best")]);
    toast(`Hint: ${numbered(best)}`);
  });
  onClick("show-briefing", async () => {
    briefing.show(!briefing.isOpen && (await allows("Show the briefing")) ? board.fen : undefined);
    labelBriefing();
  });

  let shown = { id: 0, fen: "" };
  table.watch(() => {
    const { id, begun, result, ply } = table.game;
    const mayBrief = !begun && !result;
    if (id !== shown.id || board.fen !== shown.fen) {
      hinting.renew();
      board.annotate("hint", []);
    }
    briefing.show(briefing.isOpen && mayBrief && id === shown.id ? board.fen : undefined);
    labelBriefing();
    shown = { id, fen: board.fen };
    byId("show-briefing").hidden = !mayBrief;
    const canReview = result !== null && ply > 0;
    const address = `analysis.html?game=${id}${canReview ? "&review" : ""}`;
    for (const link of ["analyse", "review"]) byId(link).setAttribute("href", address);
    setText(find("#analyse span", HTMLElement), canReview ? "Review" : "Analyse");
    byId("review").hidden = !canReview;
  });
}
