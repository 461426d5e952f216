import { Router } from "express";
import { refuse } from "#shared/engine/core/outcome.js";
import { Refused } from "#server/http/errors.js";
import { bearerToken } from "#server/http/requests.js";
import type { Services } from "#server/services.js";

/** All that the server keeps about a player, for that player. */
export function myDataRoutes({ players, accounts }: Services): Router {
  return Router().get("/me/data", async (request, response) => {
    const token = bearerToken(request);
    const player = token === undefined ? null : await players.recognise(token);
    const data = player && (await accounts.download(player.playerId));
    if (!data) throw new Refused(refuse("BAD_TOKEN", "Send a player's token, as Authorization: Bearer <token>."));
    response.json(data);
  });
}
