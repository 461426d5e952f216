import { refuse, type Outcome } from "#shared/engine/core/outcome.js";
import type { RoomState } from "#shared/engine/protocol/state.js";
import { loansDue } from "#shared/engine/room/loans.js";
import type { Rooms, RoomListener } from "#server/core/rooms/rooms.js";
import type { Documents } from "#server/platform/store/documents.js";
import type { Activity, Loop } from "#server/platform/activity.js";
import type { Log } from "#server/platform/log.js";
import type { Metrics } from "#server/platform/metrics.js";
import { type DueRoom, StoreUnavailable, StoreFull } from "#server/platform/store/store.js";
import { Bots } from "#server/core/bots/bots.js";
import { type CachedRoom, ROOM_NOT_FOUND } from "#server/core/rooms/cached-room.js";
import { LEASE_MS } from "#server/core/jobs/jobs.js";
import { awaitedInSlowGame } from "#server/core/rooms/schedule.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import { payersOf, type RoomPayers } from "#server/core/budgets/room-budgets.js";
import type { SavedData } from "#server/core/seating/saved-data.js";
import { inLobby } from "./lobby-tasks.js";
import { inMatch } from "./match-tasks.js";
import { afterMatch, archive, ON_RESULT, tellHost } from "./finished-tasks.js";
import { type TaskContext, haltAt } from "./task.js";
import { Pauses } from "./pauses.js";
import { UnwatchedMatches } from "./unwatched-matches.js";
import { GameTimers } from "./game-timers.js";

const POLL_EVERY_MS = 250;
const MOST_AT_ONCE = 1024;
/** A removal fails if a move gets in first. */
const MOST_TRIES_TO_CLOSE = 20;
/** The job that takes away what a removed room has left. */
const CLEAR = "clearRoom";
const BY_PHASE = { lobby: inLobby, playing: inMatch, finished: afterMatch };
const LONG_OVER = refuse("WRONG_PHASE", "This match is long over, and only its replay is left.");

interface SchedulerContext extends Omit<TaskContext, "bots" | "timers" | "unwatched"> {
  rooms: Rooms;
  savedData: SavedData;
  /** A note for each room that a moderator has closed. It outlasts any replay of it, which it hides. */
  closedRooms: Documents<true>;
  activity: Activity;
  log: Log;
  metrics: Metrics;
  inBackground(work: Promise<unknown>): void;
}

/**
 * What a room needs when nobody sends a command: its clock, its bots, its result recorded, its end. Any process may
 * do any of it, and two at once, since each step is a command that names its turn, or is safe to repeat.
 */
export class Scheduler implements RoomListener {
  readonly pauses: Pauses;
  readonly bots: Bots;
  readonly #context: SchedulerContext & TaskContext;
  /** The rooms being worked on, each with its next claim if it came due again meanwhile. */
  readonly #busy = new Map<string, DueRoom | null>();
  #loop: Loop | null = null;

  constructor(context: SchedulerContext) {
    const { heartbeat, jobs, rooms, logs, inBackground } = context;
    const unwatched = new UnwatchedMatches(context);
    this.#context = {
      ...context,
      unwatched,
      bots: new Bots(context),
      timers: new GameTimers({ ...context, unwatched }),
    };
    this.bots = this.#context.bots;
    this.pauses = new Pauses(this.#context);
    jobs.define(ON_RESULT, (roomId) => tellHost(this.#context, rooms.get(roomId)));
    jobs.define(CLEAR, (id) => this.#clear(id));
    // People are looking at these clocks. Any other gets its time back as it runs out.
    heartbeat.onOutage = (partition) => {
      for (const [roomId] of rooms.watchedRooms()) {
        if (logs.partitionOf(roomId) === partition) inBackground(rooms.get(roomId).giveTimeBack());
      }
    };
  }

  /** A process that has just started may be what the paused rooms are waiting for. */
  async start(): Promise<void> {
    const { activity, heartbeat, report } = this.#context;
    const lacksSomeGame = await heartbeat.lacksSomeGame().catch(() => false);
    this.#loop = activity.every(POLL_EVERY_MS, () => this.#poll());
    this.#loop.runWithin(0);
    if (lacksSomeGame) await this.pauses.survey(true);
    for await (const roomId of this.pauses.roomIds()) await this.#perform({ roomId, mark: "" }).catch(report);
  }

  async stop(): Promise<void> {
    this.#loop = null;
    this.#context.timers.stop();
    await this.#context.bots.close();
  }

  /** Makes sure of a poll no later than `time`. */
  expect(time: number): void {
    this.#context.activity.touch();
    this.#loop?.runWithin(time - this.#context.now() + 1);
  }

  appended(room: CachedRoom): void {
    this.#context.timers.watch(room);
    this.#context.roomBudgets.grew(room);
  }

  /** For a moderator. Safe to repeat. A match under way ends with no result, and one that has a result still counts. */
  async close(roomId: string, onlyIf?: (state: RoomState) => boolean): Promise<Outcome> {
    const { rooms, closedRooms } = this.#context;
    for (let tries = 0; tries < MOST_TRIES_TO_CLOSE; tries++) {
      const room = rooms.get(roomId);
      const stored = await room.refresh();
      if (!stored) return (await closedRooms.get(roomId)) ? { ok: true } : ROOM_NOT_FOUND;
      if (room.isArchived) return LONG_OVER;
      if (onlyIf?.(stored.record.state) === false) return closedRooms.remove(roomId).then(() => ({ ok: true }));
      const refusal = await this.pauses.refuseHalt(room, stored);
      if (refusal) return refusal;
      await closedRooms.setOnce(roomId, true);
      if (stored.record.secret.saved && stored.record.state.phase === "playing") {
        await haltAt(room, stored, "aborted");
        continue;
      }
      if (stored.record.state.phase === "finished") {
        await this.#perform({ roomId, mark: "" });
        // For the jobs that have yet to read its result.
        await archive(this.#context, roomId, stored, 0);
      }
      await this.#remove(roomId, stored, true);
    }
    throw new StoreUnavailable("Too many writers at once for a room");
  }

  async #poll(): Promise<void> {
    const { logs, heartbeat, activity, inBackground } = this.#context;
    const now = this.#context.now();
    const room = MOST_AT_ONCE - this.#busy.size;
    for (const due of room > 0 ? await logs.claimDue(now, now + LEASE_MS, room) : []) {
      activity.touch();
      if (this.#busy.has(due.roomId)) this.#busy.set(due.roomId, due);
      else inBackground(this.#workOn(due));
    }
    if (!this.#loop) return;
    heartbeat.beatAll().forEach(inBackground);
    inBackground(this.pauses.survey());
  }

  async #workOn(first: DueRoom): Promise<void> {
    try {
      for (let due: DueRoom | null | undefined = first; due && this.#loop; due = this.#busy.get(first.roomId)) {
        this.#busy.set(first.roomId, null);
        await this.#perform(due);
      }
    } finally {
      this.#busy.delete(first.roomId);
    }
  }

  async #perform({ roomId, mark }: DueRoom): Promise<void> {
    const { rooms, logs, hooks, savedData } = this.#context;
    const room = rooms.get(roomId);
    const stored = await room.refresh();
    if (stored === null || room.isArchived) return this.#remove(roomId, null);
    if (loansDue(stored.record).length > 0) {
      await savedData.giveBack(room);
      if (room.stored !== stored) return;
    }
    const { state } = stored.record;
    const task = { room, stored, mark };
    const next = (await this.pauses.whenDue(task)) ?? (await BY_PHASE[state.phase](this.#context, task));
    if (next === "remove") return this.#remove(roomId, stored);
    if (next === "done") return;
    if (awaitedInSlowGame(stored.record).length > 0) await hooks.emit("turnBegan", roomId);
    await logs.postpone(roomId, stored.head, next.due, next.mark ?? "");
  }

  /** Removes a room unless it has moved on from `last`, or with null what is left of one that is gone. */
  async #remove(roomId: string, last: StoredRoom | null, isClosed = false): Promise<void> {
    const { rooms, logs, jobs } = this.#context;
    const id = JSON.stringify([roomId, last && payersOf(last)]);
    // A store that is full must still be able to free itself.
    await jobs.followUp(CLEAR, id, true).catch((error: unknown) => error instanceof StoreFull || Promise.reject(error));
    if (!(await logs.remove(roomId, last?.head ?? null, isClosed))) return;
    await Promise.all([
      jobs.attempt(CLEAR, id),
      rooms.removed(roomId),
      ...rooms.listeners.map((listener) => last && listener.removed?.(roomId, last)),
    ]);
  }

  async #clear(id: string): Promise<void> {
    const { logs, roomBudgets, openings, hooks } = this.#context;
    const [roomId, payers] = JSON.parse(id) as [string, RoomPayers | null];
    if (await logs.read(roomId, null)) return;
    await Promise.all([roomBudgets.removed(roomId, payers), openings.drop(roomId), hooks.emit("roomRemoved", roomId)]);
  }
}
