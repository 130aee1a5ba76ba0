// Where the game comes from: the address, a reload, or what is pasted, chosen or dropped.

/** @import { Offer } from "../shared/analysis-api.js" */
import { edit, open } from "../shared/analysis-api.js";
import * as api from "../shared/api.js";
import { agreesToHelp } from "../shared/dialogs.js";
import { byId, find, setText } from "../shared/dom.js";
import { complain, onClick, onSubmit, showError } from "../shared/feedback.js";
import { capitalise, count } from "../shared/wording.js";
import { Desk } from "./desk.js";

const CLASSICAL = "518";
/** Browsers limit how often the history may be written. */
const SAVING_MILLISECONDS = 400;
const query = new URLSearchParams(location.search);

export const wantsReview = () => query.has("review") && !history.state;

/** @returns {Promise<Desk | undefined>} Nothing if the player would rather keep a game's points. */
export async function openDesk() {
  const id = query.get("game");
  const game = id ? await api.loadGame(id).catch(complain) : undefined;
  if (game) byId("to-play").setAttribute("href", `./?game=${game.id}`);
  if (history.state) return new Desk(await edit(history.state.pgn, history.state.node), history.state.person);
  if (!game) {
    const linked = await open(query.get("position") ?? CLASSICAL).catch(complain);
    return new Desk(await edit(firstGame(linked ?? (await open(CLASSICAL)))), null);
  }
  if (!(await agreesToHelp(game, "Analyse"))) return void location.replace(`./?game=${game.id}`);
  if (!game.result) await api.act(game, "help");
  return new Desk(await edit((await api.pgnFile(game)).text, game.ply), game.color);
}

/** @type {(offers: Offer[]) => string} */
const firstGame = (offers) => offers.find(({ pgn }) => pgn)?.pgn ?? "";

/** @param {Desk} desk */
export function setUpSources(desk) {
  const [list, picker] = [find("#offers", HTMLSelectElement), find("#file", HTMLInputElement)];
  /** @param {string | Blob} source */
  const load = async (source) => {
    const offers = await open(source);
    await desk.open(firstGame(offers));
    showOffers(list, offers);
    byId("title").scrollIntoView({ block: "nearest" });
  };
  /** @param {File | string | undefined} source */
  const loadDropped = (source) =>
    source && load(source).catch((error) => {
      showError(byId("open-form"), error);
      byId("open-form").scrollIntoView({ block: "nearest" });
    });
  /** @param {ClipboardEvent | DragEvent} event */
  const take = (event) => {
    const data = event instanceof DragEvent ? event.dataTransfer : event.clipboardData;
    const isForField = event.target instanceof Element && event.target.closest("textarea, #move-form input");
    if (isForField && !data?.files.length) return;
    event.preventDefault();
    loadDropped(data?.files[0] ?? data?.getData("text"));
  };

  onSubmit("open-form", load);
  find("textarea", HTMLTextAreaElement).addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    find("#open-form", HTMLFormElement).requestSubmit();
  });
  onClick("choose-file", () => picker.click());
  picker.addEventListener("change", () => {
    loadDropped(picker.files?.[0]);
    picker.value = "";
  });
  list.addEventListener("change", () => desk.open(list.value).catch(complain));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", take);
  document.addEventListener("paste", take);
  keepForReload(desk);
}

/**
 * @param {HTMLSelectElement} list
 * @param {Offer[]} offers
 */
function showOffers(list, offers) {
  const options = offers.map(({ label, pgn }, index) =>
    Object.assign(new Option(pgn ? `${index + 1}. ${label}` : capitalise(label), pgn ?? ""), { disabled: !pgn }),
  );
  list.replaceChildren(...options);
  list.hidden = offers.length === 1;
  const bad = offers.filter(({ pgn }) => !pgn);
  setText(byId("offers-note"), bad.length > 0 ? `${count(bad.length, "game")} cannot be read. ${capitalise(bad[0].label)}` : "");
}

/** @param {Desk} desk */
function keepForReload(desk) {
  const save = () => history.replaceState({ pgn: desk.tree.pgn, node: desk.index, person: desk.person }, "");
  let [timer, saved] = [0, desk.tree];
  desk.watch(() => {
    clearTimeout(timer);
    // A game that is only looked at is opened afresh, since it may have gone on.
    if (desk.tree !== saved) save();
    else if (history.state) timer = setTimeout(save, SAVING_MILLISECONDS);
    saved = desk.tree;
  });
}
