// Starting games: the options, the buttons, and which game a visit opens on.

/**
 * @import { Color, Game, Level, Opponent } from "./api.js"
 * @import { Table } from "./table.js"
 */
import * as api from "./api.js";
import { byId, complain, find, onClick, onSubmit } from "./dom.js";
import { hasBegun } from "./notation.js";
import { recall, remember } from "./preferences.js";

const form = find("#options", HTMLFormElement);
const radios = [...form.querySelectorAll("input")];

/** @returns {Opponent} */
function chosenOpponent() {
  const choices = new FormData(form);
  if (choices.get("opponent") === "person") return { level: null, color: null };
  return {
    level: /** @type {Level} */ (choices.get("level")),
    color: /** @type {Color} */ (choices.get("color")),
  };
}

/** @param {unknown[]} values */
function tick(values) {
  for (const radio of radios) if (values.includes(radio.value)) radio.checked = true;
}

/**
 * A reload keeps its game, and a visit takes up the latest one if that is unfinished. Otherwise
 * the page opens on the position in the link, or on the daily one.
 * @returns {Promise<Game>}
 */
export async function openingGame() {
  tick(recall("options")?.split(" ") ?? []);
  const reloaded = history.state?.game && (await api.loadGame(history.state.game).catch(complain));
  if (reloaded) return reloaded;
  const linked = new URLSearchParams(location.search).get("position");
  const [latest] = await api.recentGames();
  if (latest && !latest.result && (!linked || linked === `${latest.position}`)) {
    return api.loadGame(latest.id);
  }
  return api.startGame(linked || "daily", chosenOpponent()).catch((error) => {
    complain(error);
    return api.startGame("daily", chosenOpponent());
  });
}

/** @param {Table} table */
export function setUpNewGames(table) {
  /** @param {string | number} position */
  const start = async (position) => {
    await table.start(position, chosenOpponent());
    byId("title").scrollIntoView({ block: "nearest" });
  };
  for (const id of ["new-game", "play-again"]) onClick(id, () => start(table.game.position));
  onClick("new-position", () => start("random"));
  onClick("new-daily", () => start("daily"));
  onSubmit("position-form", start);

  form.addEventListener("change", () => {
    remember("options", [...new FormData(form).values()].join(" "));
    if (hasBegun(table.game)) byId("options-note").textContent = "This applies to your next game.";
    else table.start(table.game.position, chosenOpponent()).catch(complain);
  });

  let shownId = 0;
  table.watch(() => {
    const { id, position, level, color } = table.game;
    if (id === shownId) return;
    // Options that the player is still clicking through must not be set back.
    if (!shownId || !form.matches(":focus-within")) tick([level ? "computer" : "person", level, color]);
    shownId = id;
    byId("options-note").replaceChildren();
    // The address stays fit for sharing, while a reload finds this very game.
    history.replaceState({ game: id }, "", `?position=${position}`);
  });
}
