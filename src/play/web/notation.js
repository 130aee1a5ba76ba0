// Reading what the server writes: FEN, UCI moves and SAN. No rule of chess lives here.

/**
 * @import { Color, Game, Step, Summary } from "./api.js"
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

/** Without the marks that people add or leave out. @type {(text: string) => string} */
const plain = (text) =>
  text.toLowerCase().replace(/[ +#!?]+$/, "").replace(/[ x:=-]/g, "").replaceAll("0", "o");

/**
 * Whether `text` is the move in SAN, UCI or long notation: `Nf3`, `g1f3` or `Ng1-f3`.
 * @param {Step} step
 * @param {string} text
 */
export function isSpelt({ uci, san }, text) {
  const letter = /^[KQRBN]?/.exec(san)?.[0];
  // `B1c2` is a bishop from the first rank, not whatever stands on b1.
  const namesBishop = /^\s*B\d.*[a-h]/.test(text);
  const spellings = namesBishop ? [san] : [san, uci, letter + uci];
  return spellings.map(plain).includes(plain(text));
}

/** @type {(ply: number) => Color} */
export const turnAt = (ply) => COLORS[ply % 2];

/** @type {(game: Game, ply: number) => string} */
export const fenAt = (game, ply) => game.moves[ply - 1]?.fen ?? game.startFen;

/** @type {(game: Summary) => boolean} */
export const isComputersTurn = (game) =>
  !game.result && game.level !== null && game.color !== turnAt(game.ply);

/** Whether a person has moved. @type {(game: Summary) => boolean} */
export const hasBegun = (game) => game.ply > (game.color === "black" ? 1 : 0);
