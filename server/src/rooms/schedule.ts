import type { RoomState } from "#shared/engine/protocol/state.js";
import type { Settings } from "#server/settings.js";
import type { RoomSecret } from "#shared/engine/room/record.js";
import { nextTimer } from "#shared/engine/room/timers.js";
import { lobbyDueTime } from "./lobby-schedule.js";

const TIMER_TAKEOVER_MS = 500;

/** The seats of the bots that may act now. */
export function botsInTurn({ turn, seats }: RoomState): string[] {
  return turn?.seatIds.filter((seatId) => seats[seatId]?.bot) ?? [];
}

/** When a room that last changed at `at` first needs the scheduler, if nobody does anything more. */
export function dueTime(state: RoomState, at: number, settings: Settings): number {
  if (state.phase === "lobby") return lobbyDueTime(state, at, settings);
  if (state.turn === null) return at;
  if (botsInTurn(state).length > 0) return Math.min(at + settings.botDelayMs, state.turn.deadline ?? Infinity);
  return state.turn.deadline ?? later(at, settings.matchIdleSeconds);
}

/** The process that last changed a room runs its timers. If one is still not done at this time, any process does. */
export function timerTakeover(secret: RoomSecret): number {
  return (nextTimer(secret)?.due ?? Infinity) + TIMER_TAKEOVER_MS;
}

export function later(time: number, seconds: number): number {
  return time + Math.round(seconds * 1000);
}
