// Exporting all games and profiles to one file, and importing such a file.

import * as api from "./api.js";
import { byId, find } from "./dom.js";
import { clearErrors, download, onClick, showError, toast } from "./feedback.js";
import { count } from "./wording.js";

/** @param {() => Promise<unknown>} showGames */
export function setUpArchive(showGames) {
  const chooser = find("#archive-file", HTMLInputElement);
  onClick("export", async () => download(await api.exportAll()));
  onClick("import", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    clearErrors(byId("archive"));
    try {
      const { games, profiles } = await api.importAll(file);
      await showGames();
      toast(`Imported ${count(games, "new game")} and ${count(profiles, "new profile")}`);
      // The screen catches up on its game and points, as it does after a visit to another tab.
      dispatchEvent(new Event("focus"));
    } catch (error) {
      showError(byId("archive"), error);
    }
    chooser.value = "";
  });
}
