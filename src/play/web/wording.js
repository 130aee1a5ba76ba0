// Results, moves and errors in plain words.

/** @import { GameResult, Step, Summary } from "./api.js" */
import { ROLES, isCastling, isComputersTurn, origin, target, turnAt } from "./notation.js";

/** @type {Record<string, string>} */
const REASONS = {
  repetition: "threefold repetition",
  fiftyMoves: "the fifty-move rule",
  deadMaterial: "dead material",
};

/** @type {(text: string) => string} */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(amount: number, noun: string) => string} */
export const count = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** @type {(error: unknown) => string} */
export const explain = (error) => capitalise(error instanceof Error ? error.message : `${error}`);

/** @type {(result: GameResult) => string} */
export const verdict = ({ winner }) => (winner ? `${capitalise(winner)} wins` : "Draw");

/** @type {(result: GameResult) => string} */
export const cause = ({ reason }) => `by ${REASONS[reason] ?? reason}`;

/** @param {Summary} game */
export function status(game) {
  if (game.result) return `${verdict(game.result)} ${cause(game.result)}`;
  if (isComputersTurn(game)) return "The computer is thinking…";
  return game.level ? "Your move" : `${capitalise(turnAt(game.ply))} to move`;
}

/**
 * A move as it is said aloud, since screen readers stumble over SAN.
 * @type {(step: Step, ply: number) => string}
 */
export const describeMove = (step, ply) => `${capitalise(turnAt(ply))} ${spoken(step)}`;

/** @param {Step} step */
function spoken(step) {
  const { san, uci } = step;
  const check = san.endsWith("#") ? ", checkmate" : san.endsWith("+") ? ", check" : "";
  if (isCastling(step)) return `castles ${san.startsWith("O-O-O") ? "long" : "short"}${check}`;
  const role = /^[A-Z]/.test(san) ? ROLES[san[0].toLowerCase()] : "pawn";
  const verb = san.includes("x") ? "takes" : "to";
  const promotion = uci[4] ? `, promotes to ${ROLES[uci[4]]}` : "";
  return `${role} ${origin(step)} ${verb} ${target(step)}${promotion}${check}`;
}
