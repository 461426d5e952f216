import { type Request, Router } from "express";
import { z } from "zod";
import { check } from "#shared/engine/core/check.js";
import { refuse } from "#shared/engine/core/outcome.js";
import type { ServerInfo } from "#shared/engine/protocol/messages.js";
import { REQUESTS } from "#shared/engine/protocol/requests.js";
import { PROTOCOL_VERSION } from "#shared/engine/protocol/state.js";
import { clientAddress, isLoopback, serverUrls } from "#server/addresses.js";
import { ROOM_NOT_FOUND } from "#server/rooms/cached-room.js";
import { listRooms } from "#server/lists/listing.js";
import type { Services } from "#server/services.js";
import { Refused, orRefuse } from "./errors.js";

const paging = z.object({
  cursor: z
    .string()
    .regex(/^\d{1,16}$/, "must be the `next` of an earlier page")
    .transform(Number)
    .pipe(z.int())
    .optional(),
  limit: z.coerce.number().int().min(1).max(100).default(50),
});

function queryOf<Query>(request: Request, schema: z.ZodType<Query>): Query {
  const given = Object.entries(request.query).filter(([, value]) => value !== "");
  return orRefuse(check(schema, Object.fromEntries(given))).value;
}

function roomIdOf({ params }: Request): string {
  const checked = check(REQUESTS.leaveRoom, params);
  if (!checked.ok) throw new Refused(ROOM_NOT_FOUND);
  return checked.value.roomId;
}

/** Everything under `/api`. It only reads. */
export function apiRoutes({ settings, games, store, rooms, replays, ratings, history, players }: Services): Router {
  const gameIds = games.map(({ id }) => id);
  const roomsQuery = paging.extend({
    game: z.enum(gameIds).optional(),
    phase: z.enum(["lobby", "playing", "finished"]).optional(),
  });
  const leaderboardQuery = paging.extend({ game: z.enum(gameIds).default(gameIds[0] as string) });
  const api = Router();

  api.use((request, response, next) => {
    response.set("Cache-Control", "no-store");
    // Nothing here rests on a cookie, so the sites that may open sockets may read it too.
    const { origin = "" } = request.headers;
    if (settings.allowedOrigins.some((allowed) => allowed === origin || allowed === "*")) {
      response.set("Access-Control-Allow-Origin", "*");
    }
    next();
  });

  api.get("/rooms", async (request, response) => {
    response.json(await listRooms(store.rooms, queryOf(request, roomsQuery)));
  });

  api.get("/rooms/:roomId", async (request, response) => {
    const room = await rooms.current(roomIdOf(request));
    if (!room) throw new Refused(ROOM_NOT_FOUND);
    response.json({ version: room.version, state: room.record.state });
  });

  api.get("/rooms/:roomId/replay", async (request, response) => {
    const page = await replays.page(roomIdOf(request), Math.min(queryOf(request, paging).cursor ?? 0, 2 ** 31));
    if (page === null) throw new Refused(ROOM_NOT_FOUND);
    response.type("json").send(page);
  });

  api.get("/catalogue", (_request, response) => {
    response.json(Object.assign({}, ...games.map(({ catalogue }) => catalogue)));
  });

  api.get("/leaderboard", async (request, response) => {
    const { game, cursor = 0, limit } = queryOf(request, leaderboardQuery);
    response.json(await ratings.leaderboard(game, Math.min(cursor, 2 ** 30), limit));
  });

  api.get("/players/:playerId", async ({ params: { playerId }, headers }, response) => {
    const token = /^Bearer (.+)$/.exec(headers.authorization ?? "")?.[1];
    const isOwn = token !== undefined && (await players.recognise(token))?.playerId === playerId;
    const profile = /^\w{1,64}$/.test(playerId) ? await history.profile(playerId, isOwn) : null;
    if (!profile) throw new Refused(refuse("PLAYER_NOT_FOUND", "There is no such player."));
    response.json(profile);
  });

  api.get("/server", (request, response) => {
    const isLocal = isLoopback(clientAddress(request, settings.trustProxy)) && !request.headers["x-forwarded-for"];
    const lanUrl = isLocal ? serverUrls(settings.host, request.socket.localPort as number).lanUrl : null;
    response.json({ protocol: PROTOCOL_VERSION, publicUrl: settings.publicUrl ?? null, lanUrl } satisfies ServerInfo);
  });

  return api;
}
