// The board, and what can be done with the game on it.

/**
 * @import { Board } from "../board/board.js"
 * @import { Step } from "../shared/api.js"
 * @import { Desk } from "./desk.js"
 */
import { setUpMoveEntry } from "../board/entry.js";
import { turnOf } from "../board/notation.js";
import { choices } from "../shared/api.js";
import { byId, enable, setText } from "../shared/dom.js";
import { complain, copy, download, onClick } from "../shared/feedback.js";
import { setUpStepping } from "../shared/frame.js";
import { describeMove } from "../shared/wording.js";

/**
 * @param {Desk} desk
 * @param {Board} board
 * @param {(step: Step) => Promise<unknown>} onMove
 */
export function setUpControls(desk, board, onMove) {
  /** @type {{ fen: string, moves: Step[] }} */
  let offered = { fen: "", moves: [] };
  const draw = () => {
    const { node, bottom, tree } = desk;
    const last = node.uci ? node : undefined;
    board.show({ fen: node.fen, earlierFen: tree.nodes[node.parent].fen, last, moves: offered.moves, bottom, story: tree.nodes[0].fen });
  };
  /** @param {string} fen */
  const offerMoves = async (fen) => {
    const offer = (offered = { fen, moves: /** @type {Step[]} */ ([]) });
    offer.moves = await choices(fen);
    if (offer === offered) draw();
  };
  desk.watch(() => {
    if (desk.node.fen !== offered.fen) offerMoves(desk.node.fen).catch(complain);
    draw();
    showState(desk);
  });

  /** @param {string} text */
  const read = async (text) => {
    const { fen } = desk.node;
    const moves = await choices(fen, text);
    if (fen !== desk.node.fen) throw new Error("the position changed while the move was read");
    return moves;
  };
  setUpMoveEntry(board, (text) => desk.inTurn(() => read(text)), onMove);
  onClick("promote", () => desk.change("promote"));
  onClick("delete", () => desk.change("delete"));
  onClick("undo", () => desk.undo());
  onClick("flip", () => desk.flip());
  onClick("copy-fen", () => copy("FEN", desk.node.fen));
  onClick("download", () => download({ name: "analysis.pgn", text: desk.tree.pgn }));
  setUpStepping({
    first: () => desk.goTo(0),
    back: () => desk.goTo(desk.node.parent),
    forward: () => desk.goTo(desk.after(desk.index) ?? desk.index),
    last: () => desk.goTo(desk.tree.nodes.findLastIndex(({ line }) => line === desk.node.line)),
  });
}

/** @param {Desk} desk */
function showState(desk) {
  const { tree, node, index } = desk;
  const hasNext = desk.after(index) !== undefined;
  document.title = `Analysis of ${tree.title} · backrank`;
  setText(byId("title"), tree.title);
  setText(byId("players"), tree.players ?? "Analysis board");
  setText(byId("result"), tree.result === "*" ? "" : tree.result);
  setText(byId("announcer"), index > 0 ? describeMove(node) : tree.title);
  byId("play-from-here").setAttribute("href", `./?${new URLSearchParams({ position: node.fen, color: turnOf(node.fen) })}`);
  enable({ first: index > 0, back: index > 0, forward: hasNext, last: hasNext });
  enable({ promote: node.depth > 0, delete: index > 0, undo: desk.canUndo });
}
