import { test } from "node:test";

import { playAndReview } from "./firefox.js";
import { Server } from "./server.js";

test("a game is played and reviewed in Firefox", async (context) => {
  const server = await new Server().start();
  context.after(() => server.remove());
  await playAndReview(context, server.address);
});
