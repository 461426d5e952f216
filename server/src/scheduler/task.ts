import type { Bots } from "#server/bots/bots.js";
import type { RoomBudgets } from "#server/budgets/room-budgets.js";
import type { CachedRoom } from "#server/rooms/cached-room.js";
import type { Replays } from "#server/rooms/replays.js";
import { later } from "#server/rooms/schedule.js";
import type { StoredRoom } from "#server/rooms/stored-room.js";
import type { Settings } from "#server/settings.js";
import type { RoomLogs } from "#server/store/store.js";
import type { GameTimers } from "./game-timers.js";
import type { Heartbeat } from "./heartbeat.js";
import type { UnwatchedMatches } from "./unwatched-matches.js";

/** After this long, what a dead process had claimed is another's to do. */
export const LEASE_MS = 4000;

export interface TaskContext {
  logs: RoomLogs;
  replays: Replays;
  roomBudgets: RoomBudgets;
  heartbeat: Heartbeat;
  bots: Bots;
  timers: GameTimers;
  unwatched: UnwatchedMatches;
  settings: Settings;
  now(): number;
  report(error: unknown): void;
  /** Safe to repeat: it is tried until it has succeeded. */
  recordResult(room: CachedRoom): Promise<void>;
  afterRollCall(room: CachedRoom, latecomers: string[]): Promise<void>;
  /** False if it should be tried again. */
  tellHost(room: CachedRoom): Promise<boolean>;
}

/** A room that has come due, as it stood then, and what was last noted of it. */
export interface Task {
  room: CachedRoom;
  stored: StoredRoom;
  mark: string;
}

/** What becomes of the room. `done` leaves it to the command that was stored, or else to the end of the lease. */
export type Next = "done" | "remove" | { due: number; mark?: string };

/** When something has been idle for long enough. Time in which there was no server does not count. */
export async function idleUntil(
  { heartbeat }: TaskContext,
  roomId: string,
  since: number,
  seconds: number,
): Promise<number> {
  const end = later(since, seconds);
  const pulse = heartbeat.of(roomId);
  // A full disk takes no heartbeat, and that is when rooms most need to expire.
  await pulse.beat().catch(() => undefined);
  return pulse.repay(since, end)?.deadline ?? end;
}
