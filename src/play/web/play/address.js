// Which game an address opens, and which address a game has.

/**
 * @import { Game } from "../shared/api.js"
 * @import { Table } from "./table.js"
 */
import * as api from "../shared/api.js";
import { complain } from "../shared/feedback.js";
import { chosenTerms, isDouble, tick } from "./options.js";

/** @type {(game: Game) => string} */
export const positionLink = ({ start }) => `./?${new URLSearchParams({ position: start })}`;

/**
 * A link opens its game, or the start of its position. A plain visit takes up the game that was
 * played last if it is unfinished, and otherwise deals the daily position.
 * @returns {Promise<Game>}
 */
export async function openingGame() {
  const query = new URLSearchParams(location.search);
  const [id, position] = [query.get("game"), query.get("position")];
  tick([query.get("color")]);
  const linked = id && (await api.loadGame(id).catch(complain));
  const found = linked || (await reloadedDeal(position === null));
  if (found) return found;
  const dealt = position && (await api.startGame(position, chosenTerms()).catch(complain));
  if (dealt) return dealt;
  const latest = await api.lastPlayed();
  if (latest && !latest.result) return api.loadGame(latest.id);
  return api.startGame(isDouble() ? "double" : "daily", chosenTerms());
}

/**
 * A reload keeps a game without moves, and so its study time, unless its day is over.
 * @param {boolean} wantsDaily
 */
async function reloadedDeal(wantsDaily) {
  const id = history.state?.game;
  const game = id ? await api.loadGame(id).catch(() => undefined) : undefined;
  return game && !game.begun && (game.daily || !wantsDaily) ? game : undefined;
}

/** @param {Table} table */
export function setUpAddress(table) {
  let shown = "";
  table.watch(() => {
    const { game } = table;
    const address = game.begun || game.result ? `./?game=${game.id}` : game.daily ? "./" : positionLink(game);
    if (shown !== address + game.id) history.replaceState({ game: game.id }, "", address);
    shown = address + game.id;
  });
}
