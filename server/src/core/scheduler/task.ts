import { afterOutages } from "#shared/engine/room/interventions.js";
import type { HaltReason } from "#shared/engine/room/record.js";
import { HALT_SENTENCES } from "#shared/engine/room/result-words.js";
import { GameFault } from "#shared/engine/driver/faults.js";
import type { Bots } from "#server/core/bots/bots.js";
import type { RoomBudgets } from "#server/core/budgets/room-budgets.js";
import type { CachedRoom, Committed } from "#server/core/rooms/cached-room.js";
import type { Replays } from "#server/core/rooms/replays.js";
import { later } from "#server/core/rooms/schedule.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import type { Settings } from "#server/platform/settings.js";
import type { RoomLogs } from "#server/platform/store/store.js";
import type { Heartbeat } from "#server/core/rooms/heartbeat.js";
import type { Openings } from "#server/core/rooms/openings.js";
import type { Hooks } from "#server/core/jobs/hooks.js";
import type { Jobs } from "#server/core/jobs/jobs.js";
import type { GameTimers } from "./game-timers.js";
import type { UnwatchedMatches } from "./unwatched-matches.js";

export interface TaskContext {
  logs: RoomLogs;
  replays: Replays;
  roomBudgets: RoomBudgets;
  heartbeat: Heartbeat;
  bots: Bots;
  timers: GameTimers;
  openings: Openings;
  unwatched: UnwatchedMatches;
  settings: Settings;
  now(): number;
  report(error: unknown): void;
  hooks: Hooks;
  jobs: Jobs;
}

/** A room that has come due, as it stood then, and what was last noted of it. */
export interface Task {
  room: CachedRoom;
  stored: StoredRoom;
  mark: string;
}

/** What becomes of the room. `done` leaves it to the command that was stored, or else to the end of the lease. */
export type Next = "done" | "remove" | { due: number; mark?: string };

/** When something has been idle for long enough. Time in which it could not be played does not count. */
export async function idleUntil(
  { heartbeat }: Pick<TaskContext, "heartbeat">,
  roomId: string,
  since: number,
  seconds: number,
  game?: string,
): Promise<number> {
  return afterOutages({ since, due: later(since, seconds) }, await heartbeat.outagesOf(roomId, game)).due;
}

/** Ends a match with no winner, unless it has changed since it was found as it is here. */
export async function haltAt(room: CachedRoom, { head, record }: StoredRoom, reason: HaltReason): Promise<Committed> {
  const halt = (cashOut: boolean): Promise<Committed> =>
    room.commit({ type: "halt", reason, message: HALT_SENTENCES[reason], cashOut }, null, (now) => now.head === head);
  // A game that fails at it must not keep its match from ending.
  return halt(record.secret.saved !== undefined).catch((error: unknown) =>
    error instanceof GameFault ? halt(false) : Promise.reject(error),
  );
}
