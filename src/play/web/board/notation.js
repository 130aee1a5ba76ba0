// Reading what the server writes: FEN, UCI moves and SAN. No rule of chess lives here.

/**
 * @import { Color, Game, Step } from "../shared/api.js"
 * @typedef {{ color: Color, role: string }} Piece
 * @typedef {Map<string, Piece>} Placement Pieces by square.
 */

export const FILES = "abcdefgh";

/** @type {Record<string, string>} */
export const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** @type {Color[]} */
export const COLORS = ["white", "black"];

/** @param {string} fen */
export function placement(fen) {
  const letters = fen.split(" ")[0].replaceAll("/", "").replace(/\d/g, (gap) => " ".repeat(+gap));
  /** @type {Placement} */
  const pieces = new Map();
  [...letters].forEach((letter, index) => {
    const role = ROLES[letter.toLowerCase()];
    const color = letter in ROLES ? "black" : "white";
    if (role) pieces.set(FILES[index % 8] + (8 - Math.floor(index / 8)), { color, role });
  });
  return pieces;
}

/** @type {(piece: Piece | undefined) => string} */
export const pieceName = (piece) => (piece ? `${piece.color} ${piece.role}` : "empty");

/** @type {(pieces: Placement, piece: Piece) => string | undefined} */
export const findPiece = (pieces, piece) =>
  [...pieces.keys()].find((square) => pieceName(pieces.get(square)) === pieceName(piece));

/** @type {(step: Step) => string} */
export const origin = (step) => step.uci.slice(0, 2);

/** In castling, the rook's square. @type {(step: Step) => string} */
export const target = (step) => step.uci.slice(2, 4);

/** @type {(step: Step) => boolean} */
export const isCastling = (step) => step.san.startsWith("O-O");

/** @type {(step: Step) => boolean} */
export const givesCheck = (step) => /[+#]$/.test(step.san);

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "white" ? "black" : "white");

/** @type {(fen: string) => Color} */
export const turnOf = (fen) => (fen.split(" ")[1] === "w" ? "white" : "black");

/** @type {(step: Step) => Color} */
export const moverOf = (step) => opposite(turnOf(step.fen));

/** The number that a move has in the score. @type {(step: Step) => number} */
export const numberOf = (step) => Number(step.fen.split(" ")[5]) - Number(moverOf(step) === "black");

/** @type {(game: Game, ply?: number) => string} */
export const fenAt = (game, ply = game.ply) => game.moves[ply - 1]?.fen ?? game.startFen;

/** @type {(game: Game) => boolean} */
export const isComputersTurn = (game) => !game.result && game.color === opposite(turnOf(fenAt(game)));
