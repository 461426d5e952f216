import { type RoomState, turnMs } from "#shared/engine/protocol/state.js";
import type { RoomSecret, RoomRecord } from "#shared/engine/room/record.js";
import { nextTimer } from "#shared/engine/room/timers.js";
import { isSlow } from "#shared/engine/room/options.js";
import { loansDue } from "#shared/engine/room/loans.js";
import { seatsOnTurn } from "#shared/engine/room/seat-view.js";
import type { Settings } from "#server/platform/settings.js";
import { lobbyDueTime } from "./lobby-schedule.js";
import { botsInTurn } from "./meter.js";
import type { StoredRoom } from "./stored-room.js";

const TIMER_TAKEOVER_MS = 500;
/** The process that frees a seat gives its saved data back. If it has not after this long, any process does. */
const LOANS_TAKEOVER_MS = 1000;
export const FIRST_LOOK_AT_A_PAUSE_MS = 1000;

/** When a room first needs the scheduler, if nobody does anything more. */
export function nextDue(room: StoredRoom, settings: Settings): number {
  const { state, secret } = room.record;
  if (state.paused) return room.at + FIRST_LOOK_AT_A_PAUSE_MS;
  if (awaitedInSlowGame(room.record).length > 0) return room.at;
  const loansAt = loansDue(room.record).length > 0 ? room.at + LOANS_TAKEOVER_MS : Infinity;
  return Math.min(dueTime(state, room.at, settings), botsDue(room, settings), timerTakeover(secret), loansAt);
}

/** When the bots in turn move, whatever else has happened in the room since they began to wait. */
export function botsDue({ record, meter }: StoredRoom, { botDelayMs }: Settings): number {
  if (botsInTurn(record).length === 0) return Infinity;
  const halfTheClock = Math.round(turnMs(record.state) / 2) || Infinity;
  return meter.botsSince.at + Math.min(botDelayMs, halfTheClock);
}

/** When a room that last changed at `at` is to be looked at for its clock, or for being idle. */
function dueTime(state: RoomState, at: number, settings: Settings): number {
  if (state.phase === "lobby") return lobbyDueTime(state, at, settings);
  if (state.turn === null) return at;
  return state.turn.deadline ?? later(at, settings.matchIdleSeconds);
}

/** The process that last changed a room runs its timers. If one is still not done at this time, any process does. */
export function timerTakeover(secret: RoomSecret): number {
  return (nextTimer(secret)?.due ?? Infinity) + TIMER_TAKEOVER_MS;
}

export function later(time: number, seconds: number): number {
  return time + Math.round(seconds * 1000);
}

/** The ids of the people whose turn it is in a slow game. While there are any, each change makes the room due at once. */
export function awaitedInSlowGame(record: RoomRecord): string[] {
  const { options, seats, paused } = record.state;
  if (!isSlow(options) || paused) return [];
  return seatsOnTurn(record).flatMap((seatId) => (seats[seatId]?.bot === false ? seats[seatId].playerId : []));
}
