import { seatOf } from "#shared/engine/protocol/state.js";
import { lookUp } from "#shared/engine/core/text.js";
import { refuse, type Outcome } from "#shared/engine/core/outcome.js";
import type { AnswerOf } from "#shared/engine/protocol/events.js";
import { defineFeature } from "#server/core/feature.js";
import type { Audience } from "#server/core/rooms/audience.js";
import type { Viewer } from "#server/core/rooms/viewer.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import { DAY_MS } from "#server/platform/clock.js";
import { hasBegunLive } from "#server/core/seating/readiness.js";
import { peopleIn } from "#server/core/seating/seats.js";
import { WaitingLists } from "./waiting-lists.js";
import { Searches, type SearchRequest, type Search } from "./searches.js";
import { CallOffs } from "./call-offs.js";
import { Queue } from "./queue.js";
import { matchmaker } from "./matchmaker.js";

/** Pairs strangers who search for the same game. */
export const quickMatch = defineFeature("quickMatch", (core) => {
  const { store, rooms, players, maker, readiness, online, ports, now } = core;
  const [lists, searches, callOffs] = [new WaitingLists(store), new Searches(store), new CallOffs(core)];
  const queue = new Queue(core, lists, searches);

  /** Null for a command whose search has ended. */
  async function requestFor(
    playerId: string,
    game: string,
    side: string | null,
    key: string | null,
  ): Promise<SearchRequest | null> {
    const player = await players.inGoodStanding(playerId);
    if (!player || (key !== null && player.commandKeys.includes(key))) return null;
    const at = now();
    return {
      game,
      side,
      rating: ports.ratingOf(player, game),
      since: at,
      place: at,
      askedAt: at,
      commandKeys: key === null ? [] : [key],
    };
  }

  /** Puts someone whose match fell through in this room at the front of the queue, unless they have moved on since. */
  async function putBack({ room, viewers }: Audience, viewer: Viewer): Promise<void> {
    const { playerId } = viewer;
    if (!room.stored) return;
    const { state, secret } = room.stored.record;
    if (
      !state.lobby?.letDown ||
      seatOf(state, playerId) === null ||
      !viewers.has(viewer) ||
      state.lobby.absent[playerId]
    )
      return;
    const key = `let down in ${room.id}`;
    await queue.enter(viewer, async (earlier) => {
      if (earlier && !earlier.commandKeys.includes(key)) return null;
      const request = await requestFor(playerId, state.game, lookUp(secret.askedSides ?? {}, playerId) ?? null, key);
      return request && { ...request, place: request.place - DAY_MS, letDownIn: room.id };
    });
  }

  return {
    events: {
      async quickMatch({ game, as: side }, { session, playerId, key }) {
        const found = rooms.game(game);
        if (!found.ok) return found;
        const sides = found.game.quickMatch?.sides;
        if (!sides) return refuse("INVALID", `game: ${game} has no quick match`);
        if (side !== undefined && !sides.includes(side))
          return refuse("INVALID", `as: must be ${[...new Set(sides)].join(" or ")}`);
        let outcome: Outcome<AnswerOf<"quickMatch">> = { ok: true };
        await queue.enter(session, async (earlier) => {
          const [request, notBefore] = await Promise.all([
            requestFor(playerId, game, side ?? null, key),
            callOffs.waitUntil(playerId),
          ]);
          if (!request) {
            // The connection takes it that it is searching again.
            session.retell("searchChanged");
            core.inBackground(online.refresh("search", playerId));
            return null;
          }
          const isResend = key !== null && earlier?.commandKeys.includes(key);
          const refusal = isResend
            ? null
            : ((await core.savedData.refuseSecondSeat(playerId, found.game)) ??
              (await maker.refuseByHost(playerId, game)) ??
              (await maker.admit(playerId)));
          outcome = refusal ?? (notBefore > request.since ? { ok: true, notBefore } : outcome);
          if (refusal) return null;
          await readiness.takeBack(playerId, "searching");
          return notBefore > request.since ? { ...request, since: notBefore, place: notBefore } : request;
        });
        return outcome;
      },
      cancelQuickMatch: (_payload, { playerId, key }) => queue.cancel(playerId, key).then(() => ({ ok: true })),
    },
    jobs: { pair: matchmaker(core, lists, searches) },
    feeds: {
      search: {
        refresh: (playerId, sessions) => queue.refresh(playerId, sessions),
        disconnected: (session) => queue.disconnected(session),
      },
    },
    rooms: {
      appended({ id: roomId, stored }, before, events) {
        const { record, at } = stored as StoredRoom;
        if (hasBegunLive(before, record)) {
          const isOlder = (search: Search | null): boolean =>
            search !== null && search.askedAt < at && search.claim?.roomId !== roomId;
          return Promise.all(peopleIn(record.state).map((playerId) => queue.cancel(playerId, null, isOlder)));
        }
        if (!record.state.quickMatch || record.state.turn) return;
        // A match's end counts them too, but their next search may come sooner.
        const late = events.flatMap(({ reason, playerId }) => (reason === "late" ? (playerId as string) : []));
        const counts = late.map((playerId) =>
          callOffs.count(playerId, roomId).then(() => online.tell("search", [playerId])),
        );
        return Promise.all([...counts, callOffs.countMatch(roomId, record)]);
      },
      changed(audience, before) {
        if (before.lobby?.letDown !== false) return;
        return Promise.all([...audience.viewers].map((viewer) => putBack(audience, viewer)));
      },
      async joined(audience, viewer) {
        const state = audience.room.stored?.record.state;
        if (!state?.quickMatch || seatOf(state, viewer.playerId) === null) return;
        await queue.arrived(viewer.playerId, audience.room.id);
        await putBack(audience, viewer);
      },
    },
    on: {
      async matchEnded(roomId) {
        const room = await rooms.get(roomId).finished();
        if (room) await callOffs.countMatch(roomId, room.record);
      },
      banChanged: async (playerId) => ((await players.inGoodStanding(playerId)) ? null : queue.cancel(playerId, null)),
      erased: (playerId) => queue.cancel(playerId, null),
    },
  };
});
