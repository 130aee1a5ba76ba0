// The list of saved games, from which one can be taken up again or looked through.

/**
 * @import { Summary } from "./api.js"
 * @import { Table } from "./table.js"
 */
import { recentGames } from "./api.js";
import { dialog } from "./dialogs.js";
import { byId, complain, make, onClick } from "./dom.js";
import { count, verdict } from "./wording.js";

/** @param {Table} table */
export function setUpRecentGames(table) {
  /** @param {Summary} game */
  const row = (game) => {
    const button = describe(game);
    button.addEventListener("click", () => {
      dialog("games").close();
      table.open(game.id).catch(complain);
    });
    return make("li", {}, button);
  };
  onClick("show-games", async () => {
    byId("games").replaceChildren(...(await recentGames()).map(row));
    dialog("games").showModal();
  });
}

/** @param {Summary} game */
function describe({ white, black, result, position, ply, date }) {
  return make(
    "button",
    { class: "quiet" },
    make("span", {}, make("bdi", {}, white), " – ", make("bdi", {}, black)),
    make("span", {}, result ? verdict(result) : "Unfinished"),
    make("span", { class: "note" }, `Position #${position} · ${count(Math.ceil(ply / 2), "move")}`),
    make("span", { class: "note" }, date),
  );
}
