import { Router } from "express";
import type { Services } from "#server/services.js";
import { audited, idOf } from "./actions.js";

export function tournamentAdminRoutes(services: Services): Router {
  return Router().post(
    "/tournaments/:id/close",
    audited(services, "close tournament", async (request) => ({
      ...(await services.tournaments.close(idOf(request))),
      audit: { detail: idOf(request) },
    })),
  );
}
