// What the player can do with the game on the table.

/**
 * @import { Step } from "./api.js"
 * @import { Table } from "./table.js"
 */
import { Board } from "./board.js";
import { BoardInput } from "./board-input.js";
import { choose } from "./dialogs.js";
import { byId, complain, drawPiece, find, onClick, onSubmit, toast } from "./dom.js";
import { COLORS, ROLES, fenAt, turnAt } from "./notation.js";
import { recall, remember } from "./preferences.js";
import { capitalise } from "./wording.js";

const askPromotion = find("#ask-promotion", HTMLInputElement);

/** @param {Table} table */
export function setUpControls(table) {
  const board = new Board(byId("board"));
  table.watch(() => board.show(table.game, table.shownPly, table.bottomColor));
  new BoardInput(board, (moves) => playOneOf(table, moves).catch(complain)).listen();

  askPromotion.checked = recall("askPromotion") === "true";
  askPromotion.addEventListener("change", () => remember("askPromotion", `${askPromotion.checked}`));

  onSubmit("move-form", (text) => table.playTyped(text));
  onClick("undo", () => table.undo());
  onClick("resign", () => resign(table));
  onClick("flip", () => table.flip());
  onClick("copy-fen", () => copy("FEN", fenAt(table.game, table.shownPly)));
  onClick("copy-link", () => copy("Link", location.href));
  setUpReview(table);
}

/**
 * @param {Table} table
 * @param {Step[]} moves
 */
async function playOneOf(table, moves) {
  if (moves.length === 1) return table.play(moves[0]);
  const color = turnAt(table.game.ply);
  const promotions = [..."qrbn"].map((letter) => ({
    value: moves.find(({ uci }) => uci.endsWith(letter)),
    label: capitalise(ROLES[letter]),
    picture: drawPiece({ color, role: ROLES[letter] }),
  }));
  const move = askPromotion.checked ? await choose("Promote to", promotions) : promotions[0].value;
  if (move) await table.play(move);
}

/** @param {Table} table */
async function resign(table) {
  const { color } = table.game;
  const options = color
    ? [{ value: undefined, label: "Keep playing" }, { value: color, label: "Resign" }]
    : COLORS.map((value) => ({ value, label: `${capitalise(value)} resigns` }));
  const loser = await choose(color ? "Resign this game?" : "Who resigns?", options);
  if (loser) await table.resign(loser);
}

/**
 * @param {string} what
 * @param {string} text
 */
async function copy(what, text) {
  await navigator.clipboard.writeText(text);
  toast(`${what} copied`);
}

/** @param {Table} table */
function setUpReview(table) {
  onClick("first", () => table.showPly(0));
  onClick("back", () => table.showPly(table.shownPly - 1));
  onClick("forward", () => table.showPly(table.shownPly + 1));
  onClick("last", () => table.showPly(table.game.ply));
  document.addEventListener("keydown", (event) => {
    const isTaken = event.target instanceof Element && event.target.closest("input, dialog");
    if (isTaken || event.defaultPrevented || event.altKey || event.metaKey) return;
    if (event.key === "ArrowLeft") table.showPly(table.shownPly - 1);
    if (event.key === "ArrowRight") table.showPly(table.shownPly + 1);
  });
}
