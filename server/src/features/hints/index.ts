import { z } from "zod";
import { refuse } from "#shared/engine/core/outcome.js";
import type { ReplayPage } from "#shared/engine/protocol/messages.js";
import { applyPatch } from "#shared/engine/protocol/patch.js";
import { isRoomId } from "#shared/engine/protocol/requests.js";
import { type RoomState, seatOf } from "#shared/engine/protocol/state.js";
import type { RoomSecret } from "#shared/engine/room/record.js";
import { seatsOnTurn, viewOf } from "#shared/engine/room/seat-view.js";
import { storedVersion } from "#shared/engine/room/table.js";
import { defineFeature } from "#server/core/feature.js";
import { type CachedRoom, ROOM_NOT_FOUND } from "#server/core/rooms/cached-room.js";
import { EXPORT_DAYS } from "#server/core/rooms/replays.js";
import type { PrivateLine } from "#server/core/rooms/stored-room.js";
import { type ApiRequest, Refused } from "#server/core/routes.js";
import { replayPage } from "#server/core/seating/erased-in-rooms.js";
import { refuseIfHidden } from "#server/core/seating/joining.js";

const HINTS_A_MINUTE = 60;
const HINTS_AT_ONCE = 20;
/** Each is a search of its own. */
const MOST_SEATS = 4;

const NO_SUCH_STEP = refuse("NOT_FOUND", "The replay has no such step.");
const NOT_A_PLAYER = refuse("FORBIDDEN", "A hint would show what a player had hidden, so each gets only their own.");
const TOO_LATE = refuse(
  "NOT_FOUND",
  `What you alone saw has gone. It is kept for ${EXPORT_DAYS} days, if there is space.`,
);

const step = z.object({ version: z.coerce.number().int().min(0) });

/** What the hard bot of an outside game would play at a step of a replay. A browser does not have the rules. */
export const hints = defineFeature("hints", (core) => {
  const { games, rooms, replays, players, limits, scheduler, closedRooms, log, now } = core;
  const rate = limits.rate("hints", "hints from your address", HINTS_A_MINUTE, HINTS_AT_ONCE);

  async function stateAt(room: CachedRoom, version: number): Promise<RoomState> {
    let [state, at, cursor]: [RoomState | undefined, number, string | null] = [undefined, -1, "0"];
    while (cursor !== null && at < version) {
      const page = JSON.parse(
        (await replayPage(room, Number(cursor), replays, players.erased)) ?? "null",
      ) as ReplayPage | null;
      if (page === null) break;
      if (page.state) [state, at] = [page.state, page.version as number];
      for (const diff of page.diffs.filter((each) => each.version <= version))
        [state, at] = [applyPatch(state, diff.patch), diff.version];
      cursor = page.next;
    }
    if (!state || at !== version) throw new Refused(NO_SUCH_STEP);
    return state;
  }

  async function secretAt(roomId: string, version: number): Promise<RoomSecret> {
    const { first = 0, lines = [] } = (await replays.withSecrets(roomId)) ?? {};
    const patches = lines.slice(0, version + 1 - first).map(([, secret]) => (JSON.parse(secret) as PrivateLine)[1]);
    if (!patches[0]?.length) throw new Refused(TOO_LATE);
    return patches.reduce((secret, patch) => applyPatch(secret, patch), null as unknown as RoomSecret);
  }

  /** Each seat that the asker may have a hint for, with its view. */
  async function seatsToAdvise(
    roomId: string,
    hasViews: boolean | undefined,
    state: RoomState,
    version: number,
    playerId: string | undefined,
  ): Promise<[seatId: string, view: unknown][]> {
    if (!hasViews && !state.turn?.secret)
      return (state.turn?.seatIds ?? []).slice(0, MOST_SEATS).map((seatId) => [seatId, null]);
    const seatId = seatOf(state, playerId ?? "");
    if (seatId === null) throw new Refused(NOT_A_PLAYER);
    const record = { state, secret: await secretAt(roomId, version) };
    return seatsOnTurn(record).includes(seatId) ? [[seatId, viewOf(record, seatId)]] : [];
  }

  async function hintsAt({ id, address, query, player }: ApiRequest): Promise<unknown> {
    const { version } = query(step);
    if (!isRoomId(id)) return ROOM_NOT_FOUND;
    const room = rooms.get(id);
    const refusal = (await rate.spend(address)) ?? (await refuseIfHidden(room, now(), player));
    if (refusal) return refusal;
    const stored = (await closedRooms.get(id)) ? null : await rooms.current(id);
    if (!stored) return ROOM_NOT_FOUND;
    const game = games.find((each) => each.id === stored.record.state.game);
    if (!game?.hint) return refuse("INVALID", "The server has no hints for this game.");
    if (stored.record.state.phase !== "finished")
      return refuse("WRONG_PHASE", "There are hints once the match is over.");
    if (storedVersion(game, stored.record) !== game.version)
      return refuse("INVALID", "This match was played under another version of the rules.");

    const [state, playerId] = [await stateAt(room, version), await player()];
    const found = [];
    for (const [seatId, view] of await seatsToAdvise(id, game.hasViews, state, version, playerId)) {
      const request = { state, view, seatId, actions: [], seed: version };
      try {
        const action = await scheduler.bots.hint({ playerId: playerId ?? address, address }, game, request);
        if (action) found.push({ seatId, action });
      } catch (error) {
        log.error({ err: error, game: game.id, roomId: id, seatId, version }, `A hint for "${game.id}" failed.`);
        return refuse("INTERNAL", "The hard bot could not work this step out.");
      }
    }
    return { hints: found };
  }

  return { routes: { "GET /rooms/:id/hint": hintsAt } };
});
