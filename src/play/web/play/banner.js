// The result, over the board.

/**
 * @import { Game } from "../shared/api.js"
 * @import { Table } from "./table.js"
 */
import { drawPiece } from "../board/drawings.js";
import { COLORS } from "../board/notation.js";
import { byId, setText } from "../shared/dom.js";
import { onClick } from "../shared/feedback.js";
import { cause, verdict } from "../shared/wording.js";

/** A press on the board sooner than this still belongs to the last move. */
const SETTLING_MILLISECONDS = 700;

/** @param {Table} table */
export function setUpBanner(table) {
  const banner = byId("banner");
  const close = () => (banner.hidden = true);
  let [announced, shownAt] = ["", 0];
  table.watch(() => {
    const { game, isLookingBack } = table;
    if (isLookingBack) return void close();
    fill(game);
    const ending = game.result ? `${game.id} ${game.ply}` : "";
    if (ending === announced) return;
    [announced, shownAt, banner.hidden] = [ending, performance.now(), !ending];
  });
  onClick("close-banner", close);
  byId("board").addEventListener("pointerdown", () => performance.now() - shownAt > SETTLING_MILLISECONDS && close());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && close());
}

/** @param {Game} game */
function fill({ result, player }) {
  if (!result) return;
  const kings = result.winner ? [result.winner] : COLORS;
  byId("banner-kings").replaceChildren(...kings.map((color) => drawPiece({ color, role: "king" })));
  setText(byId("banner-title"), verdict(result));
  setText(byId("banner-reason"), cause(result));
  setText(byId("banner-points"), `+${result.points} points for ${player ?? "the guest"}`);
  byId("banner-points").hidden = result.points === 0;
  byId("keep-points").hidden = result.points === 0 || player !== null;
}
