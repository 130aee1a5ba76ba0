// The shapes of what the engine answers.

/**
 * @typedef {{ cp: number, mate?: undefined } | { mate: number, cp?: undefined }} Score
 *
 * @typedef {object} Line
 * @property {Score} score For the side to move.
 * @property {[number, number, number]} wdl Its wins, draws and losses in a thousand games between engines.
 * @property {import("./game.js").Move[]} moves
 *
 * @typedef {{ depth: number, nodes: number, time: number, lines: [Line, ...Line[]] }} Report
 *
 * @typedef {"white" | "black"} Side
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Judgement
 * @typedef {{ kind: string, text: string, squares: string[] }} Reason
 * @typedef {{ uci: string[], san: string[], text: string, score: Score, chances: number }} Continuation
 *   Score and chances are White's.
 * @typedef {{
 *   number: number, color: Side, san: string, uci: string, fen: string, score: Score, chances: number, cost: number,
 *   best: Continuation, judgement: Judgement | null, reason: Reason | null,
 * }} ReviewedMove
 * @typedef {{
 *   tags: Record<string, string>, startFen: string, position: number | null,
 *   accuracy: Record<Side, number | null>, moves: ReviewedMove[], pgn: string,
 * }} Review Its `pgn` is the game with marks, scores and better lines.
 *
 * @typedef {{
 *   fen: string, position: number | null, best: Continuation[],
 *   loosePawns: { color: Side, square: string, attackedBy: string[], text: string }[],
 *   castling: {
 *     color: Side, wing: "kingside" | "queenside", king: [string, string], rook: [string, string],
 *     blockers: string[], legalNow: boolean, text: string,
 *   }[],
 *   traps: { line: Continuation, judgement: Judgement, reason: Reason, refutation: Continuation, better: Continuation }[],
 * }} Briefing
 */

export {};
