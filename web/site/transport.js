// What the page talks to without a server. It takes the place of `shared/transport.js`.

import { Remote } from "../npm/lib/remote.js";
import { compiled } from "../npm/lib/rules.js";
import { Refusal } from "../shared/refusal.js";
import { ask, inClub, toBytes } from "./club.js";
// Not a script of its own: WebKit would run a second one before the top-level awaits that they share have ended.
import "./device.js";

/** It stays silent, since nothing here can be out of reach. */
export const connection = new EventTarget();

const spawn = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
const setup = { module: compiled, hash: 16 };
/** Analysis never disturbs a game's search. Each worker starts when it is first needed. */
const [opponent, inspector, analyst] = /** @type {const} */ (["ask", "ask", "terminate"]).map(
  (stopping) => new Remote(spawn, setup, stopping),
);

/** The computer's latest search. */
let latest = { id: "", controller: new AbortController() };

/** @type {typeof import("../shared/transport.js").request} */
export async function request(path, body) {
  const [collection, id, action] = path.split("/");
  if (action === "reply" && body) return reply(id, body);
  const answer = await ask(path, body);
  const callsOff = id ? id === latest.id && ["resign", "take-back"].includes(action) : collection === "games";
  if (callsOff) latest.controller.abort();
  return answer;
}

/** @type {typeof import("../shared/transport.js").follow} */
export function follow(path, body, signal, onProgress) {
  const run = () => (path === "analysis/lines" ? inspector : analyst).run(path, body, signal, onProgress).catch(refuse);
  const review = async () => {
    const made = await run();
    await ask("analysis/keep-review", [body, made]);
    return made;
  };
  const outcome = path === "analysis/review" ? ask("analysis/kept-review", body).then((kept) => kept ?? review()) : run();
  return new Promise((resolve, reject) => {
    outcome.then((done) => signal.aborted || resolve(done), (error) => signal.aborted || reject(error));
  });
}

/**
 * If the search is called off, the game comes back without a move.
 * @param {string} id
 * @param {object} body
 */
async function reply(id, body) {
  const bytes = await toBytes(body);
  const search = await inClub((house) => house.assign(id, bytes));
  latest.controller.abort();
  const isNewGame = id !== latest.id;
  const { signal } = (latest = { id, controller: new AbortController() }).controller;
  if (isNewGame) await opponent.run("newGame", null).catch(refuse);
  const report = await opponent.run("search", search, signal).catch((error) => signal.aborted || refuse(error));
  if (signal.aborted) return ask(`games/${id}`);
  return inClub((house) => house.reply(id, report.lines[0].moves[0].lan, report.time));
}

/** @type {(error: Error) => never} */
function refuse({ name, message }) {
  throw new Refusal(name === "RangeError" ? "invalid" : "failed", message);
}
