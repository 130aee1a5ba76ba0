// Results, moves and errors in plain words.

/** @import { GameResult, Step } from "./api.js" */
import { ROLES, isCastling, moverOf, numberOf, origin, target } from "../board/notation.js";
import { isRefusal } from "./api.js";

/** @type {Record<string, string>} */
const REASONS = {
  time: "on time",
  repetition: "by threefold repetition",
  fiftyMoves: "by the fifty-move rule",
  deadMaterial: "by dead material",
};

/** @type {(text: string) => string} */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(amount: number, noun: string) => string} */
export const count = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {unknown} error */
export function explain(error) {
  if (isRefusal(error, "stale")) return "This game went on in another tab. The board has caught up.";
  return capitalise(error instanceof Error ? error.message : `${error}`);
}

/** @type {(result: GameResult) => string} */
export const verdict = ({ winner }) => (winner ? `${capitalise(winner)} wins` : "Draw");

/** @type {(result: GameResult) => string} */
export const cause = ({ reason }) => REASONS[reason] ?? `by ${reason}`;

/** A move with its number, which Black's has only at the start of a line. @type {(step: Step, isFirst?: boolean) => string} */
export function numbered(step, isFirst = true) {
  if (moverOf(step) === "white") return `${numberOf(step)}.\u00a0${step.san}`;
  return isFirst ? `${numberOf(step)}…\u00a0${step.san}` : step.san;
}

/** @type {(steps: Step[]) => string} */
export const writeLine = (steps) => steps.map((step, index) => numbered(step, index === 0)).join(" ");

/**
 * A move as it is said aloud, since screen readers stumble over SAN.
 * @type {(step: Step) => string}
 */
export const describeMove = (step) => `${capitalise(moverOf(step))} ${spoken(step)}`;

/** @param {Step} step */
function spoken(step) {
  const { san, uci } = step;
  const check = san.endsWith("#") ? ", checkmate" : san.endsWith("+") ? ", check" : "";
  if (!uci) return "passes";
  if (isCastling(step)) return `castles ${san.startsWith("O-O-O") ? "long" : "short"}${check}`;
  const role = /^[A-Z]/.test(san) ? ROLES[san[0].toLowerCase()] : "pawn";
  const verb = san.includes("x") ? "takes" : "to";
  const promotion = uci[4] ? `, promotes to ${ROLES[uci[4]]}` : "";
  return `${role} ${origin(step)} ${verb} ${target(step)}${promotion}${check}`;
}
