import { Router } from "express";
import type { RoomFile } from "#shared/engine/protocol/admin.js";
import { people } from "#shared/engine/room/seats.js";
import { Refused } from "#server/http/errors.js";
import { paging, queryOf } from "#server/http/requests.js";
import { named } from "#server/moderation/named.js";
import { ROOM_NOT_FOUND } from "#server/rooms/cached-room.js";
import type { Services } from "#server/services.js";
import { audited, idOf } from "./actions.js";

/** Rooms and their chat. A private room is on no list, and is found through a player in it or a report. */
export function roomAdminRoutes(services: Services): Router {
  const { rooms, roomLists, chat, players, moderation } = services;
  const routes = Router();

  routes.get("/rooms", async (request, response) => {
    const { cursor, limit } = queryOf(request, paging);
    response.json(await roomLists.page({ limit, cursor: cursor?.toString() }));
  });

  routes.get("/rooms/:id", async (request, response) => {
    const roomId = idOf(request);
    const room = await rooms.current(roomId);
    if (!room) throw new Refused(ROOM_NOT_FOUND);
    const { state } = room.record;
    const { game, phase, hostId } = state;
    response.json({
      roomId,
      game,
      phase,
      host: await named(players, hostId),
      players: await Promise.all(people(state).map(({ playerId }) => named(players, playerId))),
      chat: await chat.messagesIn(roomId),
    } satisfies RoomFile);
  });

  routes.post(
    "/rooms/:id/close",
    audited(services, "close room", async (request) => ({
      ...(await moderation.closedRooms.close(idOf(request))),
      audit: { detail: idOf(request) },
    })),
  );

  return routes;
}
