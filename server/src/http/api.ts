import { Router } from "express";
import type { Services } from "#server/services.js";
import { playerRoutes } from "./routes/players.js";
import { roomRoutes } from "./routes/rooms.js";
import { serverRoutes } from "./routes/server.js";

/** Everything under `/api`, with one file of routes for each feature. */
export function apiRoutes(services: Services): Router {
  const api = Router();
  api.use((request, response, next) => {
    response.set("Cache-Control", "no-store");
    // Nothing here rests on a cookie, so the sites that may open sockets may read it too.
    const { origin = "" } = request.headers;
    if (services.settings.allowedOrigins.some((allowed) => allowed === origin || allowed === "*")) {
      response.set("Access-Control-Allow-Origin", "*");
    }
    next();
  });
  api.use(roomRoutes(services));
  api.use(playerRoutes(services));
  api.use(serverRoutes(services));
  return api;
}
