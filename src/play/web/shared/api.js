// What can be asked about games and profiles, and the shapes of the answers.

/**
 * @import { Kind } from "./refusal.js"
 *
 * @typedef {"white" | "black"} Color
 * @typedef {"easy" | "normal" | "expert"} Level
 * @typedef {{ uci: string, san: string, fen: string }} Step A move and the position after it.
 * @typedef {{ winner: Color | null, reason: string, points: number }} GameResult
 * @typedef {{ level: Level | "rated" | null, elo: number | null, color: Color | null }} Opponent
 * @typedef {{ seconds: number, increment: number, study: number }} TimeControl
 * @typedef {Opponent & { clock: TimeControl | null }} Terms
 * @typedef {{
 *   control: TimeControl, left: Record<Color | "study", number>, state: "still" | "running" | "interrupted",
 * }} Clock
 *
 * @typedef {Opponent & {
 *   id: number, position: number | null, backRank: string | null, start: string, title: string, day: string,
 *   player: string | null, white: string, black: string, ply: number, result: GameResult | null,
 * }} Summary
 * @typedef {Summary & {
 *   daily: boolean, startFen: string, moves: Step[], legalMoves: Step[],
 *   begun: boolean, helped: boolean, stake: number, clock: Clock | null,
 * }} Game
 *
 * @typedef {{
 *   name: string, points: number, wins: Record<Level, number>,
 *   best: { level: Level, moves: number } | null,
 * }} Standing
 * @typedef {{ signedIn: string | null, guestPoints: number, profiles: Standing[] }} Leaderboard
 */
import { Refusal } from "./refusal.js";
import { request } from "./transport.js";

/** @type {(error: unknown, ...kinds: Kind[]) => boolean} */
export const isRefusal = (error, ...kinds) => error instanceof Refusal && kinds.includes(error.kind);

/** @type {(before?: number) => Promise<{ games: Summary[], next: number | null }>} */
export const history = (before) => request(before ? `history/${before}` : "history");

/** @type {() => Promise<Summary | null>} */
export const lastPlayed = () => request("last-played");

/** @type {(position: string, terms: Terms, unlike?: string) => Promise<Game>} */
export const startGame = (position, terms, unlike) => request("games", { position, unlike, ...terms });

/** @type {(id: number | string) => Promise<Game>} */
export const loadGame = (id) => request(`games/${encodeURIComponent(id)}`);

/** @type {(game: Game, move: string) => Promise<Game>} */
export const play = ({ id, ply }, move) =>
  request(`games/${id}/move`, { ply, move, utcOffset: -new Date().getTimezoneOffset() });

/** @type {(game: Game, action: "reply" | "take-back" | "help" | "end-study" | "resume") => Promise<Game>} */
export const act = ({ id, ply }, action) => request(`games/${id}/${action}`, { ply });

/** @type {(game: Game, color: Color) => Promise<Game>} */
export const resign = ({ id }, color) => request(`games/${id}/resign`, { color });

/** @type {(game: Game) => Promise<{ name: string, text: string }>} */
export const pgnFile = ({ id }) => request(`games/${id}/pgn`);

/** The legal moves, or those that a text means. @type {(fen: string, text?: string) => Promise<Step[]>} */
export const choices = async (fen, text) => (await request("choices", { fen, text })).moves;

/** @type {() => Promise<Leaderboard>} */
export const leaderboard = () => request("leaderboard");

/** @type {(name: string) => Promise<Leaderboard>} */
export const signIn = (name) => request("sign-in", { name });

/** @type {() => Promise<Leaderboard>} */
export const signOut = () => request("sign-out", {});

/** @type {(name: string, newName: string) => Promise<Leaderboard>} */
export const renameProfile = (name, newName) => request("rename-profile", { name, newName });

/** @type {(name: string) => Promise<Leaderboard>} */
export const deleteProfile = (name) => request("delete-profile", { name });

/** One byte more than the club imports, which is enough for it to refuse a file and say why. */
const MOST_ARCHIVE_BYTES = 128 * 2 ** 20 + 1;
/** @type {() => Promise<{ name: string, text: string }>} */
export const exportAll = () => request("export");
/** @type {(file: Blob) => Promise<{ games: number, profiles: number }>} */
export const importAll = (file) => request("import", file.slice(0, MOST_ARCHIVE_BYTES));
