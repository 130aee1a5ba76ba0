// The list of saved games. Each is a link, and the list grows by a page at a time.

/** @import { Summary } from "./api.js" */
import * as api from "./api.js";
import { setUpArchive } from "./archive.js";
import { dialog } from "./dialogs.js";
import { byId, make } from "./dom.js";
import { complain, onClick } from "./feedback.js";
import { count, verdict } from "./wording.js";

/** @param {(id: number) => Promise<unknown>} [open] Shows a game without loading the screen anew. */
export function setUpGamesList(open) {
  /** @type {number | undefined} */
  let next;
  /** @param {Summary} game */
  const row = (game) => {
    const link = describe(game);
    link.addEventListener("click", (event) => {
      if (!open || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      dialog("games").close();
      open(game.id).catch(complain);
    });
    return make("li", {}, link);
  };
  /** @param {{ games: Summary[], next: number | null }} page */
  const add = (page) => {
    const rows = page.games.map(row);
    byId("games").append(...rows);
    next = page.next ?? undefined;
    byId("more-games").hidden = !next;
    return rows;
  };
  const showFirstPage = async () => {
    const page = await api.history();
    byId("games").replaceChildren();
    add(page);
  };
  onClick("show-games", () => showFirstPage().then(() => dialog("games").showModal()));
  setUpArchive(showFirstPage);
  onClick("more-games", async () => {
    const before = next;
    const page = await api.history(before);
    if (before === next) add(page)[0]?.querySelector("a")?.focus();
  });
}

/** @param {Summary} game */
function describe({ id, white, black, result, title, ply, day }) {
  return make(
    "a",
    { class: "button quiet", href: `?game=${id}` },
    make("span", {}, make("bdi", {}, white), " – ", make("bdi", {}, black)),
    make("span", {}, result ? verdict(result) : "Unfinished"),
    make("span", { class: "note" }, `${title} · ${count(Math.ceil(ply / 2), "move")}`),
    make("span", { class: "note" }, day),
  );
}
