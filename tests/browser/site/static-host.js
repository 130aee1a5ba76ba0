// Serves a folder as a plain static host would: below a sub-path, and with no special headers.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { CHROMIUM } from "../server.js";

export const SITE = fileURLToPath(new URL("../../../dist/site", import.meta.url));

const SUB_PATH = "/some/place/";
const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

export const launch = () => chromium.launch(CHROMIUM);

export class StaticHost {
  /** Changes a file on its way out. */
  edit = (_, bytes) => bytes;

  constructor(folder) {
    this.server = createServer(async (request, response) => {
      const path = new URL(request.url, this.address).pathname.replace(/\/$/, "/index.html");
      const file = path.startsWith(SUB_PATH) && path.slice(SUB_PATH.length);
      const bytes = file && (await readFile(join(folder, file)).catch(() => undefined));
      response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
      response.end(bytes ? this.edit(file, bytes) : "");
    });
  }

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.server.address().port}${SUB_PATH}`;
    return this;
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}
