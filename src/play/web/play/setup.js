// Starting games.

/** @import { Table } from "./table.js" */
import { byId, find, setText } from "../shared/dom.js";
import { complain, onClick, onSubmit } from "../shared/feedback.js";
import { chosenTerms, form, isAsChosen, isDouble, rememberOptions } from "./options.js";

/** @param {Table} table */
export function setUpNewGames(table) {
  /** @param {string} position */
  const start = async (position) => {
    if (!checkOptions()) return;
    await table.start(position, chosenTerms());
    byId("title").scrollIntoView({ block: "nearest" });
  };
  for (const id of ["new-game", "play-again"]) onClick(id, () => start(table.game.start));
  onClick("new-position", () => start(isDouble() ? "double" : "random"));
  onClick("new-daily", () => start("daily"));
  onSubmit("position-form", start);

  const showNote = () => {
    const isLater = table.game.begun && !isAsChosen(table.game);
    setText(byId("options-note"), isLater ? "This applies to your next game." : "");
  };
  /** @param {Event} event */
  const change = ({ target }) => {
    rememberOptions(target);
    showNote();
    if (!checkOptions() || table.game.begun) return;
    const isRedealt = target instanceof HTMLInputElement && target.name === "double";
    table.start(isRedealt ? (isDouble() ? "double" : "daily") : table.game.start, chosenTerms()).catch(complain);
  };
  form.addEventListener("change", change);
  // The level that a rating has put aside is still ticked, so choosing it is no change.
  form.addEventListener("click", (event) => {
    if (form.matches(".rated") && event.target instanceof Element && event.target.matches("[name=level]")) change(event);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  table.watch(showNote);
}

function checkOptions() {
  if (!form.checkValidity()) find("#training", HTMLDetailsElement).open = true;
  return form.reportValidity();
}
