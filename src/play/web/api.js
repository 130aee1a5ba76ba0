// The server's routes and the shapes of its answers.

/**
 * @typedef {"white" | "black"} Color
 * @typedef {"easy" | "normal" | "expert"} Level
 * @typedef {{ uci: string, san: string, fen: string }} Step A move and the position after it.
 * @typedef {{ winner: Color | null, reason: string, points: number }} GameResult
 * @typedef {{ level: Level | null, color: Color | null }} Opponent Both null for two players.
 *
 * @typedef {Opponent & {
 *   id: number, position: number, backRank: string, date: string,
 *   white: string, black: string, ply: number, result: GameResult | null,
 * }} Summary
 * @typedef {Summary & { daily: boolean, startFen: string, moves: Step[], legalMoves: Step[] }} Game
 *
 * @typedef {{
 *   name: string, points: number, wins: Record<Level, number>,
 *   best: { level: Level, moves: number } | null,
 * }} Standing
 * @typedef {{ signedIn: string | null, guestPoints: number, profiles: Standing[] }} Leaderboard
 */

const UNREACHABLE = 0;
export const OUT_OF_DATE = 409;

export class RequestError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {unknown} error
 * @param {number} status
 */
export const hasStatus = (error, status) => error instanceof RequestError && error.status === status;

/**
 * @param {string} path
 * @param {object} [body] Makes it a POST.
 */
async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  const options = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new RequestError(UNREACHABLE, "cannot reach the server. Is backrank play still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new RequestError(response.status, answer.error);
  return answer;
}

/** @type {() => Promise<Summary[]>} */
export const recentGames = () => request("games");

/** @type {(position: string | number, opponent: Opponent) => Promise<Game>} */
export const startGame = (position, { level, color }) => request("games", { position, level, color });

/** @type {(id: number) => Promise<Game>} */
export const loadGame = (id) => request(`games/${id}`);

/** @type {(game: Game, move: string) => Promise<Game>} */
export const play = ({ id, ply }, move) => request(`games/${id}/move`, { ply, move });

/** @type {(game: Game) => Promise<Game>} */
export const reply = ({ id, ply }) => request(`games/${id}/reply`, { ply });

/** @type {(game: Game) => Promise<Game>} */
export const undo = ({ id, ply }) => request(`games/${id}/undo`, { ply });

/** @type {(game: Game, color: Color) => Promise<Game>} */
export const resign = ({ id }, color) => request(`games/${id}/resign`, { color });

/** @type {(game: Game) => string} */
export const pgnAddress = ({ id }) => `/api/games/${id}/pgn`;

/** @type {() => Promise<Leaderboard>} */
export const leaderboard = () => request("leaderboard");

/** @type {(name: string) => Promise<Leaderboard>} */
export const signIn = (name) => request("sign-in", { name });

/** @type {() => Promise<Leaderboard>} */
export const signOut = () => request("sign-out", {});
