import type { Core } from "#server/core/core.js";
import { defineFeature } from "#server/core/feature.js";
import { totalAttendance } from "#server/core/rooms/audience.js";
import { FEATURES } from "#server/features/index.js";
import type { ServerOptions } from "#server/index.js";
import { moveClock } from "./clock.js";
import { eventually, serveWith } from "./server.js";

/** Less than the gap between heartbeats that counts as an outage. */
const STEP_MS = 600;

/** A server on the embedded store, with its insides. */
export async function serveInside(options: ServerOptions = {}) {
  let core!: Core;
  const spy = defineFeature("spy", (opened) => ((core = opened), {}));
  const { url, close } = await serveWith([...FEATURES, spy], options);
  /** The store hears a moment late who has a room open, and a lobby's countdown goes by what it has heard. */
  async function isHeard(roomId: string) {
    const { players } = totalAttendance(await core.logs.attendances(roomId));
    const audience = core.rooms.audience(roomId);
    return [...(audience?.viewers ?? [])].every(
      ({ playerId }) => players.includes(playerId) || !audience!.playerIds().includes(playerId),
    );
  }
  /** Lets time pass with the server up. It would take one leap of the clock for an outage, and give the time back. */
  async function pass(ms: number) {
    for (const [roomId, { record }] of [...core.rooms.watchedRooms()])
      if (record.state.lobby) await eventually(() => isHeard(roomId));
    for (let left = ms; left > 0; left -= STEP_MS) {
      await Promise.all(core.heartbeat.beatAll());
      moveClock(Math.min(left, STEP_MS));
    }
  }
  return { url, close, core, pass };
}
