import { GameFault } from "#shared/engine/driver/faults.js";
import { nextTimer } from "#shared/engine/room/timers.js";
import type { CachedRoom } from "#server/rooms/cached-room.js";
import { commitOrHalt, haltForFault } from "./commit-or-halt.js";
import type { Heartbeat } from "./heartbeat.js";
import type { UnwatchedMatches } from "./unwatched-matches.js";

/**
 * Timers wake on a common beat, so that many rooms share a trip to the store, and so that a timer that starts itself
 * again at once leaves time for other rooms.
 */
const BEAT_MS = 10;
/** A timer that is further off than this is left in the store, so that its room need not stay in memory. */
const LONGEST_LOCAL_WAIT_MS = 30_000;
/** A timer that is set for no longer than this, so many times running, has run away. */
const RUNAWAY = { ms: 1, times: 500 };

interface TimerContext {
  heartbeat: Heartbeat;
  unwatched: UnwatchedMatches;
  now(): number;
  report(error: unknown): void;
}

/**
 * Runs games' timers. The process that last changed a room waits for its next timer, which is more exact than polling
 * the store. A firing is a command like any other, so it happens once however many processes try.
 */
export class GameTimers {
  readonly #context: TimerContext;
  readonly #waits = new Map<string, NodeJS.Timeout>();
  readonly #firedAtOnce = new WeakMap<CachedRoom, number>();
  #isStopped = false;

  constructor(context: TimerContext) {
    this.#context = context;
  }

  /** Waits for the room's next timer, in place of any earlier wait. */
  watch(room: CachedRoom): void {
    const { stored } = room;
    const timer = stored && nextTimer(stored.record.secret);
    if (!timer || this.#isStopped) return;
    const { now, report } = this.#context;
    const wait = Math.ceil(Math.max(timer.due, now() + 1) / BEAT_MS) * BEAT_MS - now();
    if (wait > LONGEST_LOCAL_WAIT_MS) return;
    const wake = async (): Promise<void> => {
      try {
        // Whoever has changed the room since then is waiting for its timers now.
        if (room.stored !== stored) return;
        if (timer.due > now()) this.watch(room);
        else await this.fire(room);
      } finally {
        // Only now, when a ticking room has its next wait in the same place. A Map that loses and gains a key on each
        // tick keeps being rebuilt, and its old tables keep every version of every room until a full garbage collection.
        if (this.#waits.get(room.id) === timeout) this.#waits.delete(room.id);
      }
    };
    const timeout = setTimeout(() => void wake().catch(report), Math.max(1, wait));
    clearTimeout(this.#waits.get(room.id));
    this.#waits.set(room.id, timeout);
  }

  /** Fires the next timer, unless an outage has taken time from it: then it is put off. False if nothing was stored. */
  async fire(room: CachedRoom): Promise<boolean> {
    const { heartbeat, unwatched, report } = this.#context;
    if (await unwatched.isPaused(room)) return false;
    const pulse = heartbeat.of(room.id);
    await pulse.beat();
    const next = room.stored && nextTimer(room.stored.record.secret);
    if (!next) return false;
    const atOnce = next.due - next.since <= RUNAWAY.ms ? (this.#firedAtOnce.get(room) ?? 0) + 1 : 0;
    this.#firedAtOnce.set(room, atOnce);
    if (atOnce > RUNAWAY.times) {
      const fault = new GameFault(room.game?.id ?? "", `its timer "${next.name}" starts itself again without a pause.`);
      return (await haltForFault(room, fault, report)).ok;
    }
    const repaid = pulse.repay(next.since, next.due);
    if (repaid === null) return (await commitOrHalt(room, { type: "fire" }, report)).ok;
    const timer = { due: repaid.deadline, since: repaid.repaidUntil };
    return (await room.commit({ type: "delayTimer", name: next.name, wasDue: next.due, timer }, null)).ok;
  }

  stop(): void {
    this.#isStopped = true;
    for (const wait of this.#waits.values()) clearTimeout(wait);
  }
}
