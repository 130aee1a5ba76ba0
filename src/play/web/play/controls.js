// What the player can do with the game on the table.

/** @import { Table } from "./table.js" */
import { Board } from "../board/board.js";
import { setUpMoveEntry } from "../board/entry.js";
import { COLORS, fenAt } from "../board/notation.js";
import { pgnFile } from "../shared/api.js";
import { agreesToHelp, choose } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { copy, download, onClick, toast } from "../shared/feedback.js";
import { setUpStepping } from "../shared/frame.js";
import { capitalise } from "../shared/wording.js";
import { positionLink } from "./address.js";

/** @param {Table} table */
export function setUpControls(table) {
  const board = new Board(byId("board"));
  table.watch(() => {
    const { game, shownPly, bottomColor: bottom } = table;
    const [fen, earlierFen] = [fenAt(game, shownPly), fenAt(game, shownPly - 1)];
    const moves = table.isLookingBack ? [] : game.legalMoves;
    board.show({ fen, earlierFen, last: game.moves[shownPly - 1], moves, bottom, story: game.id });
  });

  setUpMoveEntry(board, (text) => table.read(text), (step) => table.play(step));
  onClick("undo", () => takeBack(table));
  onClick("resign", () => resign(table));
  onClick("flip", () => table.flip());
  onClick("copy-fen", () => copy("FEN", board.fen));
  onClick("copy-link", () => copy("Link", new URL(positionLink(table.game), location.href).href));
  onClick("download", () => pgnFile(table.game).then(download));
  setUpStepping({
    first: () => table.showPly(0),
    back: () => table.showPly(table.shownPly - 1),
    forward: () => table.showPly(table.shownPly + 1),
    last: () => table.showPly(table.game.ply),
  });
  return board;
}

/** @param {Table} table */
async function takeBack(table) {
  const { game } = table;
  if (!(await agreesToHelp(game, "Take back"))) return;
  await table.takeBack();
  if (table.game.id === game.id) return;
  toast(`The finished game is kept. You play on in a copy${game.level ? ", without points" : ""}.`);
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
