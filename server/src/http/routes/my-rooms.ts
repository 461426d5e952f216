import { Router } from "express";
import { refuse } from "#shared/engine/core/outcome.js";
import { Refused } from "#server/http/errors.js";
import { bearerToken } from "#server/http/requests.js";
import type { Services } from "#server/services.js";

/** A player's own games, and the key with which a browser subscribes to news of them. */
export function myRoomRoutes({ players, myRooms, turnNotices }: Services): Router {
  const routes = Router();

  routes.get("/me/rooms", async (request, response) => {
    const token = bearerToken(request);
    const player = token === undefined ? null : await players.recognise(token);
    if (!player) throw new Refused(refuse("BAD_TOKEN", "Send a player's token, as Authorization: Bearer <token>."));
    response.json({ rooms: await myRooms.list(player.playerId) });
  });

  routes.get("/push", async (_request, response) => {
    response.json({ publicKey: (await turnNotices.sender.keys()).publicKey });
  });

  return routes;
}
