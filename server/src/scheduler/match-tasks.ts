import { GameUnavailable } from "#shared/engine/driver/faults.js";
import type { Turn } from "#shared/engine/protocol/state.js";
import type { CachedRoom } from "#server/rooms/cached-room.js";
import { botsInTurn, dueTime, later, timerTakeover } from "#server/rooms/schedule.js";
import type { StoredRoom } from "#server/rooms/stored-room.js";
import { commitOrHalt } from "./commit-or-halt.js";
import { type Next, type Task, type TaskContext, idleUntil } from "./task.js";

const LONGEST_WAIT_FOR_A_GAME_MS = 60_000;

/** A match's timers, its bots and its clock. */
export async function inMatch(context: TaskContext, task: Task): Promise<Next> {
  try {
    const takeover = timerTakeover(task.stored.record.secret);
    if (takeover <= context.now() && (await context.timers.fire(task.room))) return "done";
    const next = await botsAndClock(context, task);
    return typeof next === "string" ? next : { due: Math.min(next.due, takeover) };
  } catch (error) {
    if (!(error instanceof GameUnavailable)) throw error;
    context.report(error);
    return withoutItsGame(context, task.stored);
  }
}

async function botsAndClock(context: TaskContext, { room, stored }: Task): Promise<Next> {
  const { bots, heartbeat, settings, now } = context;
  const { state } = stored.record;
  const due = dueTime(state, stored.at, settings);
  if (due > now()) return { due };
  const { number, deadline } = state.turn as Turn;
  const botSeats = botsInTurn(state);
  if (botSeats.length > 0 && (await bots.play(room, botSeats))) return "done";
  const end = deadline ?? (await idleUntil(context, stored.at, settings.matchIdleSeconds));
  // With bots still to move, the lease runs out and they try again.
  if (end > now()) return botSeats.length > 0 ? "done" : { due: end };
  if (deadline === null) return "remove";
  await heartbeat.beat();
  if (await repayOutages(context, room)) return "done";
  await commitOrHalt(room, { type: "timeOut", turnNumber: number, deadline }, context.report);
  return "done";
}

/** Another process may have the game, or this one get it back. The room waits for that, and expires like an idle one. */
async function withoutItsGame(context: TaskContext, { at, record }: StoredRoom): Promise<Next> {
  const since = Math.max(at, record.state.turn?.deadline ?? 0);
  const expiry = await idleUntil(context, since, context.settings.matchIdleSeconds);
  const now = context.now();
  const wait = Math.min(LONGEST_WAIT_FOR_A_GAME_MS, Math.max(0, now - since) / 4 + 250);
  return expiry > now ? { due: Math.min(expiry, Math.round(now + wait)) } : "remove";
}

/** Puts time that an outage took from this turn back on its clock. False if there was none. */
export async function repayOutages({ heartbeat }: TaskContext, room: CachedRoom): Promise<boolean> {
  const record = room.stored?.record;
  const turn = record?.state.turn;
  if (!record || !turn?.deadline) return false;
  const since = Math.max(record.secret.repaidUntil, later(turn.deadline, -record.state.options.turnSeconds));
  const repayment = heartbeat.repay(since, turn.deadline);
  if (repayment === null) return false;
  const command = { type: "extendClock", turnNumber: turn.number, ...repayment } as const;
  return (await room.commit(command, `outage ${turn.number} ${repayment.repaidUntil}`)).ok;
}
