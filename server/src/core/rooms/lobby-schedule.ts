import type { RoomState } from "#shared/engine/protocol/state.js";
import { needsRollCall } from "#shared/engine/room/attendance.js";
import { isSlow } from "#shared/engine/room/options.js";
import { people } from "#shared/engine/room/seats.js";
import type { Settings } from "#server/platform/settings.js";

/** How often the server looks whether those who are ready in an arranged lobby are still there. */
export const ROLL_CALL_MS = 1000;

/** Someone who sits down to a slow match waits for the others as long as a turn would. */
function isSleeping(state: RoomState): boolean {
  return isSlow(state.options) && people(state).length > 0;
}

/** How long a lobby lasts with nobody in it. */
export function lobbyIdleSeconds(state: RoomState, settings: Settings): number {
  return Math.max(settings.lobbyIdleSeconds, isSleeping(state) ? state.options.turnSeconds : 0);
}

/** When a lobby that was changed or looked at at `at` next needs the scheduler. */
export function lobbyDueTime(state: RoomState, at: number, settings: Settings): number {
  const seconds = Math.min(isSleeping(state) ? Infinity : settings.hostAwaySeconds, lobbyIdleSeconds(state, settings));
  const wait = Math.min(Math.round(seconds * 1000), needsRollCall(state) ? ROLL_CALL_MS : Infinity);
  return Math.min(at + wait, state.lobby?.readyBy ?? Infinity);
}
