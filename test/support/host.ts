import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import express from "express";
import type { ServerOptions } from "#server/index.js";
import { onCleanUp } from "./clean-up.js";
import { serve } from "./server.js";

/** A host's own Express program, with a hall under `/play`. Whatever the hall passes on is answered with its own URL. */
export async function serveInHost(options: ServerOptions = {}) {
  const app = express().use(express.json());
  const server = createServer(app);
  onCleanUp(() => void server.close().closeAllConnections());
  const hall = await serve({ server, basePath: "/play", ...options });
  app.use(hall.handler);
  app.use(({ url, body }, response) => void response.json({ host: url, body }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { hall, server, site: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
