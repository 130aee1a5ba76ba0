// Puts the page together.

import { setUpControls } from "./controls.js";
import { dialog } from "./dialogs.js";
import { byId, complain, loadSprites, onClick } from "./dom.js";
import { setUpGameView } from "./game-view.js";
import { setUpMoveList } from "./move-list.js";
import { recall, remember } from "./preferences.js";
import { setUpProfiles } from "./profiles.js";
import { setUpRecentGames } from "./recent-games.js";
import { openingGame, setUpNewGames } from "./setup.js";
import { Table } from "./table.js";
import { explain } from "./wording.js";

/** Follows the system until the player chooses. */
function setUpTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  /** @param {string | null} theme */
  const apply = (theme) => {
    if (theme) root.dataset.theme = theme;
    byId("theme").setAttribute("aria-pressed", `${isDark()}`);
  };
  apply(recall("theme"));
  system.addEventListener("change", () => apply(null));
  onClick("theme", () => {
    const theme = isDark() ? "light" : "dark";
    remember("theme", theme);
    apply(theme);
  });
}

async function main() {
  setUpTheme();
  onClick("show-help", () => dialog("help").showModal());
  const [game] = await Promise.all([openingGame(), loadSprites("pieces.svg"), loadSprites("icons.svg")]);
  const table = new Table(game);
  setUpControls(table);
  setUpGameView(table);
  setUpMoveList(table);
  setUpNewGames(table);
  setUpProfiles(table);
  setUpRecentGames(table);
  addEventListener("focus", () => table.refresh().catch(complain));
}

main().catch((error) => (byId("status").textContent = explain(error)));
