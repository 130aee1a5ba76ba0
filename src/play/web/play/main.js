// Puts the playing screen together.

import { dialog } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { complain, onClick } from "../shared/feedback.js";
import { setUpFrame } from "../shared/frame.js";
import { setUpGamesList } from "../shared/games-list.js";
import { explain } from "../shared/wording.js";
import { openingGame, setUpAddress } from "./address.js";
import { setUpBanner } from "./banner.js";
import { setUpClocks } from "./clocks.js";
import { setUpControls } from "./controls.js";
import { setUpGameView } from "./game-view.js";
import { setUpHelp } from "./help.js";
import { setUpMoveList } from "./move-list.js";
import { recallOptions } from "./options.js";
import { setUpProfiles } from "./profiles.js";
import { setUpNewGames } from "./setup.js";
import { Table } from "./table.js";

async function main() {
  recallOptions();
  onClick("show-help", () => dialog("help").showModal());
  const [game] = await Promise.all([openingGame(), setUpFrame()]);
  const table = new Table(game);
  setUpHelp(table, setUpControls(table));
  for (const setUp of [setUpAddress, setUpBanner, setUpClocks, setUpGameView, setUpMoveList, setUpNewGames, setUpProfiles]) {
    setUp(table);
  }
  setUpGamesList((id) => table.open(id));
  const catchUp = () => table.refresh().catch(complain);
  addEventListener("focus", catchUp);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
}

main().catch((error) => (byId("status").textContent = explain(error)));
