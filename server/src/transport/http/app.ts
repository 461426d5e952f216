import { dirname } from "node:path";
import cors from "cors";
import express, { type Express } from "express";
import { refuse } from "#shared/engine/core/outcome.js";
import { isFromThisMachine } from "#server/platform/addresses.js";
import { corsFor } from "#server/transport/origins.js";
import type { Core } from "#server/core/core.js";
import type { Parts } from "#server/core/feature.js";
import { Refused, orRefuse } from "#server/core/routes.js";
import { screenFolderPath } from "#server/core/games/describe.js";
import { apiRoutes, bearerToken } from "./api.js";
import { errorReplies } from "./errors.js";
import { pageRoutes } from "./pages.js";
import { limitRequests } from "./rate-limits.js";
import { securityHeaders } from "./security-headers.js";
import { rememberedPlayer } from "./remembered-player.js";

/** A first visit loads many files, and none of them touches the store. */
const FILES_FOR_EACH_REQUEST = 5;

export function createApp(core: Core, parts: Parts[]): Express {
  const { settings, store, metrics, report } = core;
  const app = express();
  app.use(securityHeaders(settings));

  app.get("/healthz", (_request, response) => {
    response.json({ ok: true });
  });
  app.get("/readyz", async (_request, response) => {
    await store.ping();
    await core.space.measure();
    if (core.space.isFull) throw new Refused(refuse("UNAVAILABLE", "The server's store is full."));
    response.json({ ok: true });
  });
  // Nothing here rests on a cookie, so the sites that may open sockets may use the API too.
  app.use("/api", cors(corsFor(settings, { origin: "*", exposedHeaders: "Retry-After" })));
  app.use(["/api", "/metrics", "/remembered"], limitRequests(core, settings.requestsPerMinute));
  app.get("/metrics", async (request, response) => {
    if (!isFromThisMachine(request)) {
      orRefuse(await core.ports.authorise(bearerToken(request), core.limits.addressOf(request)));
    }
    response.set("Cache-Control", "no-store");
    response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });
  app.use("/api", apiRoutes(core, parts));
  app.use("/remembered", rememberedPlayer(core));
  app.use(limitRequests(core, settings.requestsPerMinute * FILES_FOR_EACH_REQUEST));
  // A browser asks again whether a file has changed, so an edit to a screen shows on a reload.
  for (const { id, screen } of core.games) {
    if (screen) app.use(screenFolderPath(id), express.static(dirname(screen), { index: false, redirect: false }));
  }
  app.use(pageRoutes(core.games, settings));
  app.use(({ method }, response) => {
    if (method === "GET" || method === "HEAD")
      throw new Refused(refuse("NOT_FOUND", "There is nothing at this address."));
    response.set("Allow", "GET, HEAD");
    throw new Refused(refuse("METHOD_NOT_ALLOWED", "HTTP only reads. Commands go over Socket.IO."));
  });
  app.use(errorReplies(report));
  return app;
}
