// Everything around the board that tells of the game: heading, players, buttons and banner.

/**
 * @import { Color, Game } from "./api.js"
 * @import { Table } from "./table.js"
 */
import { pgnAddress } from "./api.js";
import { byId, drawPiece, find, make, onClick, setText } from "./dom.js";
import { COLORS, isComputersTurn, turnAt } from "./notation.js";
import { cause, describeMove, status, verdict } from "./wording.js";

/** @param {Table} table */
export function setUpGameView(table) {
  /** @type {Game | undefined} */
  let drawn;
  table.watch(() => {
    const { game, shownPly, bottomColor } = table;
    if (game !== drawn) {
      showHeading(game);
      showBanner(game);
      announce(game);
      drawn = game;
    }
    if (shownPly < game.ply) byId("banner").hidden = true;
    setText(byId("status"), shownPly < game.ply ? "Showing an earlier position" : status(game));
    showPlayer("bottom-player", game, bottomColor);
    showPlayer("top-player", game, bottomColor === "white" ? "black" : "white");
    enableButtons(game, shownPly);
  });
  onClick("close-banner", () => (byId("banner").hidden = true));
}

/** @param {Game} game */
function showHeading(game) {
  setText(byId("title"), `Position #${game.position}`);
  setText(byId("back-rank"), game.backRank);
  byId("daily").hidden = !game.daily;
  byId("download").setAttribute("href", pgnAddress(game));
  document.title = `Position #${game.position} · backrank`;
}

/**
 * @param {string} id
 * @param {Game} game
 * @param {Color} color
 */
function showPlayer(id, game, color) {
  const bar = byId(id);
  if (!bar.querySelector(`.${color}`)) {
    bar.replaceChildren(drawPiece({ color, role: "king" }), make("bdi", {}), make("span", { class: "badge" }));
  }
  setText(find("bdi", HTMLElement, bar), game[color]);
  const badge = find(".badge", HTMLElement, bar);
  badge.hidden = game.result !== null || turnAt(game.ply) !== color;
  badge.classList.toggle("thinking", isComputersTurn(game));
  setText(badge, isComputersTurn(game) ? "Thinking" : "To move");
}

/**
 * @param {Game} game
 * @param {number} shownPly
 */
function enableButtons(game, shownPly) {
  const disabled = {
    first: shownPly === 0,
    back: shownPly === 0,
    forward: shownPly === game.ply,
    last: shownPly === game.ply,
    undo: game.ply === 0 && !game.result,
    resign: game.result !== null,
  };
  for (const [id, value] of Object.entries(disabled)) find(`#${id}`, HTMLButtonElement).disabled = value;
  byId("undo").hidden = game.level !== null;
}

/** @param {Game} game */
function showBanner({ result }) {
  byId("banner").hidden = !result;
  if (!result) return;
  const kings = result.winner ? [result.winner] : COLORS;
  byId("banner-kings").replaceChildren(...kings.map((color) => drawPiece({ color, role: "king" })));
  byId("banner-title").textContent = verdict(result);
  byId("banner-reason").textContent = cause(result);
  byId("banner-points").textContent = `+${result.points} points`;
  byId("banner-points").hidden = result.points === 0;
}

/** @param {Game} game */
function announce(game) {
  const last = game.moves.at(-1);
  const news = `${last ? describeMove(last, game.ply - 1) : `Position ${game.position}`}. ${status(game)}`;
  setText(byId("announcer"), news);
}
