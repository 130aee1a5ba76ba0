// Everything around the board that tells of the game: heading, players, moves and banner.

/**
 * @import { Color, Game, Step } from "./api.js"
 * @import { Table } from "./table.js"
 */
import { pgnAddress } from "./api.js";
import { byId, drawPiece, find, make, onClick } from "./dom.js";
import { COLORS, isComputersTurn, turnAt } from "./notation.js";
import { capitalise, cause, spoken, status, verdict } from "./wording.js";

/** @param {Table} table */
export function setUpGameView(table) {
  /** @type {Game | undefined} */
  let drawn;
  table.watch(() => {
    const { game, shownPly, bottomColor } = table;
    if (game !== drawn) {
      showHeading(game);
      listMoves(game, (ply) => table.showPly(ply));
      showBanner(game);
      announce(game);
      drawn = game;
    }
    if (shownPly < game.ply) byId("banner").hidden = true;
    byId("status").textContent = shownPly < game.ply ? "Showing an earlier position" : status(game);
    showPlayer("bottom-player", game, bottomColor);
    showPlayer("top-player", game, bottomColor === "white" ? "black" : "white");
    markShownMove(shownPly);
    enableButtons(game, shownPly);
  });
  onClick("close-banner", () => (byId("banner").hidden = true));
}

/** @param {Game} game */
function showHeading(game) {
  byId("title").textContent = `Position #${game.position}`;
  byId("back-rank").textContent = game.backRank;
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
  byId(id).replaceChildren(drawPiece({ color, role: "king" }), make("bdi", {}, game[color]));
  if (game.result || turnAt(game.ply) !== color) return;
  const [style, text] = isComputersTurn(game) ? ["badge thinking", "Thinking"] : ["badge", "To move"];
  byId(id).append(make("span", { class: style }, text));
}

/**
 * @param {Game} game
 * @param {(ply: number) => void} onPick
 */
function listMoves(game, onPick) {
  const buttons = game.moves.map((step, index) => {
    const button = make("button", { class: "quiet", tabindex: "-1" }, step.san);
    button.setAttribute("aria-label", describe(step, index));
    button.addEventListener("click", () => onPick(index + 1));
    return button;
  });
  const rows = buttons.flatMap((_, index) =>
    index % 2 === 0 ? [make("li", {}, ...buttons.slice(index, index + 2))] : [],
  );
  byId("moves").replaceChildren(...rows);
}

/** @param {number} ply */
function markShownMove(ply) {
  const buttons = [...byId("moves").querySelectorAll("button")];
  buttons.forEach((button, index) => button.setAttribute("aria-current", `${index === ply - 1}`));
  // `scrollIntoView` would also scroll the page, and on a phone take the board away.
  const scroller = byId("move-scroller");
  scroller.scrollTop = (buttons[ply - 1]?.offsetTop ?? 0) - scroller.clientHeight / 2;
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
  const news = `${last ? describe(last, game.ply - 1) : `Position ${game.position}`}. ${status(game)}`;
  const announcer = byId("announcer");
  if (announcer.textContent !== news) announcer.textContent = news;
}

/** @type {(step: Step, ply: number) => string} */
const describe = (step, ply) => `${capitalise(turnAt(ply))} ${spoken(step)}`;
