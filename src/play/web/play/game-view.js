// Everything around the board that tells of the game: heading, players, status and buttons.

/**
 * @import { Color } from "../shared/api.js"
 * @import { Table } from "./table.js"
 */
import { drawPiece } from "../board/drawings.js";
import { fenAt, isComputersTurn, opposite, turnOf } from "../board/notation.js";
import { byId, enable, find, setText } from "../shared/dom.js";
import { capitalise, cause, describeMove, verdict } from "../shared/wording.js";

/** @param {Table} table */
export function setUpGameView(table) {
  table.watch(() => {
    const { game, shownPly, bottomColor, isLookingBack } = table;
    const last = game.moves.at(-1);
    document.title = `${game.title} · backrank`;
    setText(byId("title"), game.title);
    setText(byId("back-rank"), game.backRank ?? "");
    byId("daily").hidden = !game.daily;
    setText(byId("status"), isLookingBack ? "Showing an earlier position" : status(table));
    setText(byId("announcer"), `${last ? describeMove(last) : game.title}. ${status(table)}`);
    showPlayer("bottom-player", table, bottomColor);
    showPlayer("top-player", table, opposite(bottomColor));
    enable({
      first: shownPly > 0,
      back: shownPly > 0,
      forward: isLookingBack,
      last: isLookingBack,
      undo: !isLookingBack && (game.begun || game.result !== null),
      hint: !isLookingBack && game.legalMoves.length > 0,
      resign: !game.result,
    });
  });
}

/** @param {Table} table */
function status({ game, isStudying }) {
  if (game.result) return `${verdict(game.result)} ${cause(game.result)}`;
  if (isComputersTurn(game)) return isStudying ? "The computer waits for you" : "The computer is thinking…";
  return game.level ? "Your move" : `${capitalise(turnOf(fenAt(game)))} to move`;
}

/**
 * @param {string} id
 * @param {Table} table
 * @param {Color} color
 */
function showPlayer(id, { game, isStudying }, color) {
  const bar = byId(id);
  if (!bar.querySelector(`.${color}`)) {
    bar.querySelector(".piece")?.remove();
    bar.prepend(drawPiece({ color, role: "king" }));
  }
  setText(find("bdi", HTMLElement, bar), game[color]);
  setText(find(".note", HTMLElement, bar), color === game.color && game.stake === 0 ? "no points" : "");
  const [badge, isThinking] = [find(".badge", HTMLElement, bar), isComputersTurn(game) && !isStudying];
  badge.hidden = game.result !== null || turnOf(fenAt(game)) !== color;
  badge.classList.toggle("thinking", isThinking);
  setText(badge, isThinking ? "Thinking" : "To move");
}
