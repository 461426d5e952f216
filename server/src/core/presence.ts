import { hasSameSeats } from "#shared/engine/room/open-seats.js";
import { Documents } from "#server/platform/store/documents.js";
import { LONGEST_MATCH_MS } from "#server/platform/clock.js";
import { ifAvailable } from "#server/platform/store/trouble.js";
import { defineFeature } from "./feature.js";
import type { CachedRoom } from "./rooms/cached-room.js";
import { totalAttendance } from "./rooms/audience.js";
import { idleUntil } from "./scheduler/task.js";
import type { StoredRoom } from "./rooms/stored-room.js";

/** Only a process that dies says nothing of the players that it had. */
const LOOK_EVERY_MS = 5000;

/** Tells a game that has `presence` when a seat has been without a connection for long, and when it is back. */
export const presence = defineFeature("presence", (core) => {
  const { store, rooms, logs, jobs, settings, now } = core;
  /** By room and then by seat: when it was first found missing. */
  const missing = new Documents<Record<string, number>>(store.records, "missing", () => LONGEST_MATCH_MS);

  const isHeard = (room: CachedRoom): boolean =>
    room.game?.has?.presence === true && room.stored?.record.state.phase === "playing";
  const wake = (room: CachedRoom): Promise<void> | void =>
    isHeard(room) ? ifAvailable(jobs.wake("presence", room.id), undefined) : undefined;

  async function look(roomId: string): Promise<number | null> {
    const room = rooms.get(roomId);
    const record = (await room.refresh())?.record;
    if (!record || record.state.phase !== "playing" || record.state.paused)
      return missing.remove(roomId).then(() => null);
    if (!room.canPlay) return now() + LOOK_EVERY_MS;

    const { players: here } = totalAttendance(await logs.attendances(roomId));
    const offline = record.secret.offline ?? [];
    const seats = Object.entries(record.state.seats).filter(([, { bot }]) => !bot);
    const present = seats.flatMap(([seatId, { playerId }]) => (here.includes(playerId) ? seatId : []));
    const missed = seats.flatMap(([seatId]) => (present.includes(seatId) || offline.includes(seatId) ? [] : seatId));
    const since = await missing.update(roomId, (known) => {
      if (Object.keys(known ?? {}).join() === missed.join()) return known;
      return missed.length === 0
        ? null
        : Object.fromEntries(missed.map((seatId) => [seatId, known?.[seatId] ?? now()]));
    });

    const tell = (seatId: string, isOnline: boolean): Promise<unknown> =>
      room.commitOrPause({ type: "presence", seatId, isOnline });
    for (const seatId of present.filter((one) => offline.includes(one))) await tell(seatId, true);
    let next = present.length > 0 ? now() + LOOK_EVERY_MS : Infinity;
    for (const [seatId, at] of Object.entries(since ?? {})) {
      const due = await idleUntil(core, roomId, at, settings.reconnectSeconds, record.state.game);
      if (due <= now()) await tell(seatId, false);
      next = Math.min(next, due);
    }
    return next;
  }

  return {
    jobs: { presence: look },
    rooms: {
      attended: wake,
      appended(room, before) {
        const [was, is] = [before?.record.state, (room.stored as StoredRoom).record.state];
        return was?.phase === is.phase && was.paused === is.paused && hasSameSeats(was, is) ? undefined : wake(room);
      },
    },
  };
});
