import type { ServerEvents } from "#shared/engine/protocol/events.js";
import type { MyRoom } from "#shared/engine/protocol/players.js";
import { seatOf, type RoomState } from "#shared/engine/protocol/state.js";
import { isSlow } from "#shared/engine/room/options.js";
import { markOf } from "#shared/engine/protocol/accounts.js";
import { byUrgency } from "#shared/engine/protocol/my-rooms.js";
import { mayAct } from "#shared/engine/room/seat-view.js";
import { hasSameSeats } from "#shared/engine/room/open-seats.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { isDeserted } from "#shared/engine/room/attendance.js";
import { people } from "#shared/engine/room/seats.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import { defineFeature } from "#server/core/feature.js";
import type { Session } from "#server/core/players/session.js";
import { Notice } from "#server/core/rooms/viewer.js";
import { peopleIn } from "#server/core/seating/seats.js";

const MOST_LISTED = 200;

type RowChange = ServerEvents["myRoom"];

/** Null if the room is not one of the player's unfinished ones. */
function rowOf(roomId: string, { version, record }: StoredRoom, playerId: string): MyRoom | null {
  const { state } = record;
  const { game, phase, turn, seats, options, paused, lobby, tournament } = state;
  const seatId = seatOf(state, playerId);
  if (seatId === null || phase === "finished" || isDeserted(state)) return null;
  const isAwaited = phase === "lobby" && !seats[seatId]?.ready && people(state).length > 1;
  return {
    roomId,
    game,
    phase,
    isMyTurn: mayAct(record, seatId),
    ...(isAwaited && { awaitsReady: true }),
    ...(state.daily && { daily: state.daily.day }),
    deadline: paused ? null : (turn?.deadline ?? null),
    ...(lobby?.readyBy && !paused && !seats[seatId]?.ready && { readyBy: lobby.readyBy }),
    ...(tournament && { tournamentId: tournament.tournamentId }),
    ...(paused && { paused }),
    isSlow: isSlow(options),
    others: Object.values(seats).flatMap((seat) =>
      seat.playerId === playerId
        ? []
        : { name: seat.name, ...markOf(seat), ...(seat.holidayUntil && { holidayUntil: seat.holidayUntil }) },
    ),
    version,
  };
}

/** Most commands of a match change no row, and are told apart cheaply. */
function isSameTurn(was: RoomState, state: RoomState): boolean {
  const [one, other] = [was.turn, state.turn];
  if (one === null || was.paused !== state.paused || !hasSameSeats(was, state)) return false;
  return one.deadline === other?.deadline && one.seatIds.join() === other.seatIds.join();
}

/** Those who are told of a change that others do not see: in a secret turn, whoever has got or lost the move. */
function secretlyChanged(before: RoomRecord, after: RoomRecord): string[] {
  if (!before.state.turn?.secret && !after.state.turn?.secret) return [];
  const changed = Object.entries(after.state.seats).filter(
    ([id, { bot }]) => !bot && mayAct(before, id) !== mayAct(after, id),
  );
  return changed.map(([, { playerId }]) => playerId);
}

/** Each player's unfinished rooms: the list, and its changes for the connections that ask for them. */
export const myRooms = defineFeature("myRooms", ({ seats, rooms, online }) => {
  const watchers = new WeakSet<Session>();

  async function list(playerId: string): Promise<MyRoom[]> {
    return (await seats.roomsOf(playerId))
      .flatMap(([roomId, room]) => rowOf(roomId, room, playerId) ?? [])
      .slice(0, MOST_LISTED)
      .sort(byUrgency);
  }

  function tellHere(sessions: Session[], change: RowChange): void {
    for (const session of sessions) if (watchers.has(session)) session.notify(Notice.of("myRoom", change), false);
  }

  return {
    events: {
      async watchMyRooms(_payload, { session, playerId }) {
        watchers.add(session);
        return { ok: true, rooms: await list(playerId) };
      },
    },
    routes: { "GET /me/rooms": async ({ askerId }) => ({ rooms: await list(askerId as string) }) },
    feeds: {
      myRooms: { refresh: (_playerId, sessions, change) => void (change && tellHere(sessions, change as RowChange)) },
    },
    rooms: {
      /** A move in a live match that everyone has open costs the store nothing here. */
      appended({ id: roomId, stored }, before) {
        const room = stored as StoredRoom;
        const { state } = room.record;
        const was = before?.record.state ?? state;
        const few = before && isSameTurn(was, state) ? secretlyChanged(before.record, room.record) : null;
        if (few?.length === 0) return;
        const isLiveMove =
          was.turn !== null &&
          state.turn !== null &&
          !isSlow(state.options) &&
          was.paused === state.paused &&
          hasSameSeats(was, state);
        const audience = isLiveMove ? rooms.audience(roomId) : undefined;
        for (const playerId of few ??
          (isLiveMove ? peopleIn(state) : new Set([...peopleIn(was), ...peopleIn(state)]))) {
          const here = audience?.isPresent(playerId) ? online.here(playerId) : null;
          if (here?.some((session) => watchers.has(session)) === false) continue;
          const change = { roomId, version: room.version, room: rowOf(roomId, room, playerId) };
          if (here) tellHere(here, change);
          else void online.tell("myRooms", [playerId], change);
        }
      },
      removed(roomId, { version, record: { state } }) {
        if (state.phase === "finished") return;
        return online.tell("myRooms", peopleIn(state), { roomId, version: version + 1, room: null });
      },
    },
    downloads: { rooms: list },
  };
});
