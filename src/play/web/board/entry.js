// Entering a move, on the board or by typing, and choosing what a pawn becomes.

/**
 * @import { Step } from "../shared/api.js"
 * @import { Board } from "./board.js"
 */
import { choose } from "../shared/dialogs.js";
import { find } from "../shared/dom.js";
import { complain, onSubmit } from "../shared/feedback.js";
import { recall, remember } from "../shared/preferences.js";
import { capitalise } from "../shared/wording.js";
import { drawPiece } from "./drawings.js";
import { BoardInput } from "./input.js";
import { ROLES, moverOf } from "./notation.js";

const ask = find("#ask-promotion", HTMLInputElement);

/**
 * @param {Board} board
 * @param {(text: string) => Promise<Step[]>} read The moves that a typed text means.
 * @param {(step: Step) => Promise<unknown>} onMove
 */
export function setUpMoveEntry(board, read, onMove) {
  ask.checked = recall("askPromotion") === "true";
  ask.addEventListener("change", () => remember("askPromotion", `${ask.checked}`));
  /** @param {Step[]} moves */
  const play = async (moves) => {
    const { fen } = board;
    const move = await pickMove(moves);
    // The board may have changed meanwhile.
    if (move && board.fen === fen) await onMove(move);
  };
  new BoardInput(board, (moves) => play(moves).catch(complain)).listen();
  /** Each text is read in the position that the one before it has made. @type {Promise<unknown>} */
  let typing = Promise.resolve();
  onSubmit("move-form", (text) => (typing = typing.catch(() => {}).then(() => read(text)).then(play)));
}

/**
 * @param {Step[]} moves One move, or a pawn's promotions.
 * @returns {Promise<Step | undefined>} Nothing if the player backs out.
 */
async function pickMove(moves) {
  if (moves.length === 1) return moves[0];
  const promotions = [..."qrbn"].map((letter) => ({
    value: moves.find(({ uci }) => uci.endsWith(letter)),
    label: capitalise(ROLES[letter]),
    picture: drawPiece({ color: moverOf(moves[0]), role: ROLES[letter] }),
  }));
  return ask.checked ? choose("Promote to", promotions) : promotions[0].value;
}
