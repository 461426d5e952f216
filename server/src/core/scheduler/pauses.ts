import { refuse, type Outcome, type Refusal } from "#shared/engine/core/outcome.js";
import type { Overview } from "#shared/engine/protocol/admin.js";
import type { RoomSummary } from "#shared/engine/protocol/room-lists.js";
import { counted } from "#shared/engine/core/text.js";
import type { Pause } from "#shared/engine/protocol/state.js";
import { storedVersion } from "#shared/engine/room/table.js";
import type { Rooms } from "#server/core/rooms/rooms.js";
import type { Log } from "#server/platform/log.js";
import { type CachedRoom, ROOM_NOT_FOUND } from "#server/core/rooms/cached-room.js";
import { pausedList } from "#server/core/rooms/listing.js";
import type { ListedRoom } from "#server/platform/store/store.js";
import { lobbyIdleSeconds } from "#server/core/rooms/lobby-schedule.js";
import { FIRST_LOOK_AT_A_PAUSE_MS } from "#server/core/rooms/schedule.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import { UNSERVED_AFTER_MS } from "#server/core/rooms/heartbeat.js";
import type { Activity } from "#server/platform/activity.js";
import { newId } from "#server/platform/ids.js";
import { DAY_MS, clock } from "#server/platform/clock.js";
import { type TaskContext, type Task, type Next, haltAt, idleUntil } from "./task.js";
import { faultInRehearsal } from "./rehearsal.js";

const LONGEST_WAIT_MS = 600_000;
const LONGEST_WAIT_FOR_ANOTHER_MS = 60_000;
/** The same code is given another try after this long, and then ever more seldom. */
const FIRST_RETRY_MS = 60_000;
const PROCESSES_NOTED = 8;
const ROOMS_AT_ONCE = 64;

export const PAUSE_REASONS = ["fault", "unserved", "limit"] as const;

const NOT_PAUSED = refuse("WRONG_PHASE", "This match is not paused.");
const FOR_ANOTHER = refuse("UNAVAILABLE", "Only a server that has this match's game can end it. Try again.");
const STILL_SO = {
  unserved: refuse("WRONG_PHASE", "No server has this match's game. It goes on by itself once one does."),
  limit: refuse("WRONG_PHASE", "This match is still at its limit. Raise ROOM_BUDGET_MB or MAX_COMMANDS_PER_ROOM."),
};

interface PauseContext extends TaskContext {
  rooms: Rooms;
  log: Log;
  activity: Activity;
}

/**
 * Rooms that are in trouble. A paused one stays due, ever more seldom, and whichever process takes it looks whether the
 * cause has gone. A process's code never changes, so one that has yet to try a room that failed counts as other code.
 */
export class Pauses {
  readonly #context: PauseContext;
  readonly #processId = newId().slice(0, 8);
  #surveyed: string | null = null;

  constructor(context: PauseContext) {
    this.#context = context;
  }

  /** Null for a room that is in no trouble. */
  async whenDue(task: Task): Promise<Next | null> {
    const { phase, paused, tournament } = task.stored.record.state;
    if (paused) return this.#whilePaused(task, paused);
    return task.room.canPlay || !(phase === "playing" || (phase === "lobby" && tournament))
      ? null
      : this.#withoutGame(task);
  }

  /** For a moderator. A match that failed is given another try, and pauses again if the fault is still there. */
  async resume(room: CachedRoom): Promise<Outcome> {
    const stored = await room.refresh();
    if (!stored) return ROOM_NOT_FOUND;
    const reason = stored.record.state.paused?.reason;
    if (!reason) return NOT_PAUSED;
    if (!room.canPlay && (reason === "unserved" || (await this.#unservedSince(room, stored)) !== null))
      return STILL_SO.unserved;
    if (reason === "limit" && !this.#context.roomBudgets.hasSpace(room)) return STILL_SO.limit;
    await this.#resume(room, stored);
    return { ok: true };
  }

  /** For a moderator. */
  async end(room: CachedRoom): Promise<Outcome> {
    const stored = await room.refresh();
    if (!stored) return ROOM_NOT_FOUND;
    const { paused, phase } = stored.record.state;
    if (!paused) return NOT_PAUSED;
    if (phase === "lobby") return refuse("WRONG_PHASE", "This match has not begun. Close its room instead.");
    const refusal = await this.refuseHalt(room, stored);
    return refusal ?? ((await haltAt(room, stored, paused.reason)).ok ? { ok: true } : this.end(room));
  }

  /** Only its game can cash a match out, so one with saved data is left to a process that has that, if there is one. */
  async refuseHalt(room: CachedRoom, stored: StoredRoom): Promise<Refusal | null> {
    const { state, secret } = stored.record;
    if (room.canPlay || !secret.saved || state.phase !== "playing") return null;
    return (await this.#unservedSince(room, stored)) === null ? FOR_ANOTHER : null;
  }

  async counts(): Promise<Overview["paused"]> {
    const counts = PAUSE_REASONS.map(async (reason) => [reason, await this.#context.logs.count(pausedList(reason))]);
    return Object.fromEntries(await Promise.all(counts)) as Overview["paused"];
  }

  /** Every paused room's id, the newest first. */
  async *roomIds(): AsyncGenerator<string> {
    for (let before: number | undefined = Number.MAX_SAFE_INTEGER; before !== undefined;) {
      const rows: ListedRoom[] = await this.#context.logs.list(pausedList("any"), before, ROOMS_AT_ONCE);
      for (const { summary } of rows) yield (JSON.parse(summary) as RoomSummary).roomId;
      before = rows.at(-1)?.order;
    }
  }

  /**
   * When a game has gone, goes through all rooms once, so that its own pause now and not as their clocks run out. Costs
   * nothing otherwise. `isAtStart` has it look without waiting to see whether another process has the game.
   */
  async survey(isAtStart = false): Promise<void> {
    const { heartbeat, logs, rooms, log, now } = this.#context;
    const unserved = heartbeat.unserved?.join() ?? "";
    const isNews = unserved !== "" && unserved !== this.#surveyed;
    this.#surveyed = unserved;
    if (!isNews && !isAtStart) return;
    const waiting = new Map<string, string[]>();
    for (const roomIds = await logs.ids(); roomIds.length > 0;) {
      const looks = roomIds.splice(-ROOMS_AT_ONCE).map(async (roomId) => {
        const room = rooms.get(roomId);
        const stored = await room.refresh();
        if (!stored || room.canPlay || stored.record.state.phase === "finished") return;
        const { game } = stored.record.state;
        if (!waiting.get(game)?.push(roomId)) waiting.set(game, [roomId]);
        await logs.postpone(roomId, stored.head, now(), "");
      });
      await Promise.allSettled(looks);
    }
    for (const [game, roomIds] of waiting) {
      const some = `${roomIds.slice(0, 5).join(", ")}${roomIds.length > 5 ? " and more" : ""}`;
      const count = counted(roomIds.length, "unfinished room");
      log.warn(
        { game },
        `The game "${game}" is not served here, or is older than its rooms. Waiting for it: ${count}, ${some}.`,
      );
    }
  }

  /** Its mark is when the failed command was last tried, and by which processes. */
  async #whilePaused({ room, stored, mark }: Task, { reason, since }: Pause): Promise<Next> {
    const { roomBudgets, settings, now } = this.#context;
    const { state, secret } = stored.record;
    const [triedAt, ...triers] = Number.parseInt(mark) >= since ? mark.split(" ") : [`${since}`];
    const isRetryDue = now() - Number(triedAt) > Math.max(FIRST_RETRY_MS, Number(triedAt) - since);
    let hasGone = room.canPlay && (reason !== "limit" || roomBudgets.hasSpace(room));
    if (hasGone && secret.failed) {
      const mayTry = isRetryDue || !triers.includes(this.#processId);
      hasGone = mayTry && (await faultInRehearsal(room, secret.failed, now())) === null;
      if (mayTry) mark = [now(), ...[...new Set([...triers, this.#processId])].slice(-PROCESSES_NOTED)].join(" ");
    }
    if (hasGone) return this.#resume(room, stored).then(() => "done");

    const isOrdinaryLobby = state.phase === "lobby" && !state.tournament;
    const seconds = isOrdinaryLobby ? lobbyIdleSeconds(state, settings) : (settings.pausedDays * DAY_MS) / 1000;
    const end = await idleUntil(this.#context, room.id, since, seconds);
    const wait = Math.min(LONGEST_WAIT_MS, Math.max(FIRST_LOOK_AT_A_PAUSE_MS, Math.round((now() - since) / 4)));
    if (end > now()) return { due: Math.min(end, now() + wait), mark };
    if (await this.refuseHalt(room, stored)) return { due: now() + UNSERVED_AFTER_MS, mark };
    return state.phase === "lobby" ? "remove" : haltAt(room, stored, reason).then(() => "done");
  }

  async #resume(room: CachedRoom, { head, record }: StoredRoom): Promise<void> {
    const { failed } = record.secret;
    const { ok } = await room.commit({ type: "resume" }, null, (now) => now.head === head);
    if (!ok) return;
    const { game } = record.state;
    this.#context.log.info({ game, roomId: room.id }, `The room ${room.id} of "${game}" goes on.`);
    // Clocks, timers and presence come round again by themselves.
    if (failed?.type === "resign" || failed?.type === "leaveSeat") await room.commitOrPause(failed);
  }

  /** A process that has the game takes the room at a later look. If there is none, the room pauses. */
  async #withoutGame({ room, stored }: Task): Promise<Next> {
    const { now } = this.#context;
    const since = await this.#unservedSince(room, stored);
    if (since !== null) return room.pause("unserved", { since }).then(() => "done");
    const late = now() - Math.max(stored.at, stored.record.state.turn?.deadline ?? 0);
    return { due: now() + Math.min(LONGEST_WAIT_FOR_ANOTHER_MS, Math.round(Math.max(0, late) / 4) + 250) };
  }

  /** Null if some process can play the room. */
  async #unservedSince(room: CachedRoom, { at, record }: StoredRoom): Promise<number | null> {
    if (room.canPlay) return null;
    const { heartbeat, activity, now } = this.#context;
    // A process that is asleep takes a moment to show itself.
    if (clock.elapsed() - activity.wokeAt < UNSERVED_AFTER_MS) return null;
    const version = room.game ? storedVersion(room.game, record) : 1;
    const last = await heartbeat.lastServed(room.id, record.state.game, version);
    return now() - last < UNSERVED_AFTER_MS ? null : last || at;
  }
}
