// A server with a database of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const PROGRAM =
  process.env.BACKRANK ?? fileURLToPath(new URL("../../target/debug/backrank", import.meta.url));

export const onPath = (name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);

export const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-gpu", "--disable-quic"],
};

export class Server {
  folder = mkdtempSync(join(tmpdir(), "backrank-"));
  port = "0";

  async start() {
    const options = ["--no-open", "--port", this.port, "--data-dir", this.folder];
    this.process = spawn(PROGRAM, ["play", ...options], { stdio: ["ignore", "pipe", "inherit"] });
    const [output] = await once(this.process.stdout, "data");
    [this.address, this.port] = /http:\S+:(\d+)\//.exec(output);
    return this;
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  sql(statement) {
    return `${execFileSync("sqlite3", ["-cmd", ".timeout 5000", join(this.folder, "play.sqlite"), statement])}`.trim();
  }

  async ask(path, body) {
    const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const answer = await (await fetch(`${this.address}api/${path}`, options)).json();
    if (answer?.error) throw new Error(answer.error);
    return answer;
  }

  /** Makes a game with these moves, which are written in since nobody can choose the computer's. */
  async game(terms, moves, lastMove) {
    const { id } = await this.ask("games", { position: 518, ...terms });
    this.sql(`UPDATE games SET moves = '${moves}', begun = 1 WHERE id = ${id}`);
    if (lastMove) await this.ask(`games/${id}/move`, { ply: moves.split(" ").length, move: lastMove });
    return id;
  }
}
