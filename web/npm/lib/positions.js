// The 960 start positions, from data that the Rust library wrote. It loads no engine.

/**
 * @typedef {"K" | "Q" | "R" | "B" | "N"} Piece
 * @typedef {string | readonly string[]} BackRankInput Eight letters in either case, from file a to h.
 * @typedef {Readonly<{ id: number, backRank: string, fen: string, shredderFen: string }>} Position
 */

import { days, starts } from "./generated/positions.js";

export const POSITION_COUNT = 960;
export const STANDARD_POSITION_ID = 518;

const DAY_MILLISECONDS = 86_400_000;
/** A back rank, and the files of its rooks. */
const ROW_LENGTH = starts.length / POSITION_COUNT;

/** @type {readonly Position[] | undefined} */
let all;
/** @type {Map<string, Position> | undefined} */
let byBackRank;

/** @returns {readonly Position[]} In the order of their ids. */
export function allPositions() {
  return (all ??= Object.freeze(Array.from({ length: POSITION_COUNT }, (_, id) => build(id))));
}

/** @param {number} id From 0 to 959, as Scharnagl numbers them. */
export function positionFromId(id) {
  const position = Number.isInteger(id) ? allPositions()[id] : undefined;
  return position ?? refuse(`a position's id is a whole number from 0 to 959, not ${String(id)}`);
}

/** @param {() => number} random From 0 up to, but not including, 1. */
export function randomPosition(random = Math.random) {
  const draw = typeof random === "function" ? random() : refuse("random must be a function");
  const isShare = typeof draw === "number" && draw >= 0 && draw < 1;
  return isShare ? positionFromId(Math.floor(draw * POSITION_COUNT)) : refuse(`random gave ${String(draw)}, outside [0, 1)`);
}

/** @param {Date | string} date Its UTC day counts. A text is `YYYY-MM-DD`. */
export function dailyPosition(date = new Date()) {
  const moment = new Date(date);
  const isDate = moment.toJSON() && (date instanceof Date || moment.toJSON().slice(0, 10) === date);
  if (!isDate) refuse(`${String(date)} is neither a Date nor a day as YYYY-MM-DD`);
  const day = Math.floor(moment.getTime() / DAY_MILLISECONDS);
  return positionFromId(/** @type {number} */ (days.at(day % POSITION_COUNT)));
}

/** @param {unknown} backRank */
export function isValidBackRank(backRank) {
  return find(backRank) !== undefined;
}

/** @param {BackRankInput} backRank */
export function idFromBackRank(backRank) {
  return demand(backRank).id;
}

/** @param {BackRankInput} backRank */
export function fenFromBackRank(backRank) {
  return demand(backRank).fen;
}

/** @param {BackRankInput} backRank */
export function shredderFenFromBackRank(backRank) {
  return demand(backRank).shredderFen;
}

/** @type {(id: number) => Position} */
function build(id) {
  const row = starts.slice(id * ROW_LENGTH, (id + 1) * ROW_LENGTH);
  const [backRank, rooks] = [row.slice(0, 8), row.slice(8)];
  const fen = (/** @type {string} */ rights) =>
    `${backRank.toLowerCase()}/pppppppp/8/8/8/8/PPPPPPPP/${backRank} w ${rights}${rights.toLowerCase()} - 0 1`;
  return Object.freeze({ id, backRank, fen: fen("KQ"), shredderFen: fen(rooks) });
}

/** @param {unknown} input */
function find(input) {
  const isLetters = Array.isArray(input) && input.every((letter) => typeof letter === "string" && letter.length === 1);
  const text = isLetters ? input.join("") : input;
  byBackRank ??= new Map(allPositions().map((position) => [position.backRank, position]));
  return typeof text === "string" ? byBackRank.get(text.toUpperCase()) : undefined;
}

/** @param {unknown} input */
function demand(input) {
  const rule = "two rooks around the king, bishops on both colours, two knights and a queen";
  return find(input) ?? refuse(`${String(input)} is no Chess960 back rank, which has ${rule}`);
}

/** @type {(message: string) => never} */
function refuse(message) {
  throw new RangeError(message);
}
