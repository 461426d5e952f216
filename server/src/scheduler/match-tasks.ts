import { GameFault, GameUnavailable } from "#shared/engine/driver/faults.js";
import type { RoomState, Turn } from "#shared/engine/protocol/state.js";
import { stuckMark } from "#server/bots/bots.js";
import type { CachedRoom } from "#server/rooms/cached-room.js";
import { isAtLimit } from "#server/rooms/command-limit.js";
import { botsInTurn } from "#server/rooms/meter.js";
import { botsDue, later, timerTakeover } from "#server/rooms/schedule.js";
import { commitOrHalt } from "./commit-or-halt.js";
import { LEASE_MS, type Next, type Task, type TaskContext, idleUntil } from "./task.js";

const LONGEST_WAIT_FOR_A_GAME_MS = 60_000;
const AT_LIMIT = { type: "halt", reason: "limit", message: "This match has gone on for as long as one may." } as const;

/** A match's timers, its clock and its bots. The bots only get their cue here, so nothing waits for their thinking. */
export async function inMatch(context: TaskContext, task: Task): Promise<Next> {
  try {
    return await nextStep(context, task);
  } catch (error) {
    if (!(error instanceof GameUnavailable)) throw error;
    context.report(error);
    return withoutItsGame(context, task);
  }
}

async function nextStep(context: TaskContext, task: Task): Promise<Next> {
  const { bots, unwatched, settings } = context;
  const { room, stored, mark } = task;
  const now = context.now();
  const areBotsStuck = isAtLimit(stored, settings) || mark === stuckMark(stored);
  const clock = clockOf(stored.record.state, areBotsStuck || bots.isResting(room));
  const takeover = timerTakeover(stored.record.secret);
  if (takeover <= Math.min(now, clock) && (await fireTimer(context, task))) return "done";
  if (clock <= now) return timeOut(context, task);

  const botsAt = areBotsStuck ? Infinity : botsDue(stored, settings);
  const playAt = Math.min(botsAt, takeover);
  if (playAt === Infinity || (playAt <= now && (await unwatched.isPaused(room)))) return sleep(context, task, clock);
  if (playAt > now) return { due: Math.min(clock, playAt), mark };
  if (botsAt <= now) bots.cue(room);
  // The move that is under way will set the next time. If it never comes, the lease runs out.
  const due = Math.min(...[clock, botsAt, takeover].filter((time) => time > now));
  return due < now + LEASE_MS ? { due, mark } : "done";
}

/** Bots that can move are late only because the server keeps them waiting, so a clock does not run out on them alone. */
function clockOf(state: RoomState, areBotsStuck: boolean): number {
  const { deadline, seatIds } = state.turn as Turn;
  return (areBotsStuck || botsInTurn(state).length < seatIds.length ? deadline : null) ?? Infinity;
}

async function fireTimer({ timers, settings, report }: TaskContext, { room, stored }: Task): Promise<boolean> {
  if (!isAtLimit(stored, settings)) return timers.fire(room);
  report(new GameFault(stored.record.state.game, "its timers ran past MAX_COMMANDS_PER_ROOM."));
  return (await room.commit(AT_LIMIT, null)).ok;
}

async function timeOut(context: TaskContext, { room, stored }: Task): Promise<Next> {
  const { number, deadline } = stored.record.state.turn as Turn & { deadline: number };
  await context.heartbeat.of(room.id).beat();
  if (await repayOutages(context, room)) return "done";
  await commitOrHalt(room, { type: "timeOut", turnNumber: number, deadline }, context.report);
  return "done";
}

/** Nothing will happen by itself. The room is not looked at again before its clock runs out, or else it expires. */
async function sleep(context: TaskContext, { room, stored, mark }: Task, clock: number): Promise<Next> {
  if (clock !== Infinity) return { due: clock, mark };
  const idleAt = await idleUntil(context, room.id, stored.at, context.settings.matchIdleSeconds);
  const expiry = Math.max(idleAt, stored.record.state.turn?.deadline ?? 0);
  return expiry > context.now() ? { due: expiry, mark } : "remove";
}

/** Another process may have the game, or this one get it back. The room waits for that, and expires like an idle one. */
async function withoutItsGame(context: TaskContext, { room, stored: { at, record } }: Task): Promise<Next> {
  const since = Math.max(at, record.state.turn?.deadline ?? 0);
  const expiry = await idleUntil(context, room.id, since, context.settings.matchIdleSeconds);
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
  const repayment = heartbeat.of(room.id).repay(since, turn.deadline);
  if (repayment === null) return false;
  const command = { type: "extendClock", turnNumber: turn.number, ...repayment } as const;
  return (await room.commit(command, `outage ${turn.number} ${repayment.repaidUntil}`)).ok;
}
