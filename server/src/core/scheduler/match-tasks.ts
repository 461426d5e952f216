import type { Turn } from "#shared/engine/protocol/state.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { seatsOnTurn } from "#shared/engine/room/seat-view.js";
import { stuckMark } from "#server/core/bots/bots.js";
import { botsInTurn } from "#server/core/rooms/meter.js";
import { botsDue, later, timerTakeover } from "#server/core/rooms/schedule.js";
import { LEASE_MS } from "#server/core/jobs/jobs.js";
import { type Next, type Task, type TaskContext, idleUntil, haltAt } from "./task.js";
import { faultInRehearsal } from "./rehearsal.js";

/** A match's timers, its clock and its bots. The bots only get their cue here, so nothing waits for their thinking. */
export async function inMatch(context: TaskContext, task: Task): Promise<Next> {
  const { bots, timers, unwatched, settings } = context;
  const { room, stored, mark } = task;
  const now = context.now();
  const areBotsStuck = mark === stuckMark(stored);
  const clock = clockOf(stored.record, areBotsStuck || bots.isResting(room));
  const takeover = timerTakeover(stored.record.secret);
  if (takeover <= Math.min(now, clock) && (await timers.fire(room))) return "done";
  if (clock <= now) {
    // Nobody forfeits by missing secret turns, so they could go on for ever with nobody there.
    const isHeld = stored.record.state.turn?.secret && (await unwatched.isAsleep(room));
    return isHeld ? sleep(context, task, Infinity) : timeOut(context, task);
  }

  const botsAt = areBotsStuck ? Infinity : botsDue(stored, settings);
  const playAt = Math.min(botsAt, takeover);
  if (playAt === Infinity || (playAt <= now && (await unwatched.isAsleep(room)))) return sleep(context, task, clock);
  if (playAt > now) return { due: Math.min(clock, playAt), mark };
  if (botsAt <= now) bots.cue(room);
  // The move that is under way will set the next time. If it never comes, the lease runs out.
  const due = Math.min(...[clock, botsAt, takeover].filter((time) => time > now));
  return due < now + LEASE_MS ? { due, mark } : "done";
}

/** Bots that can move are late only because the server keeps them waiting, so a clock does not run out on them alone. */
function clockOf(record: RoomRecord, areBotsStuck: boolean): number {
  const bots = botsInTurn(record).length;
  const areBotsAlone = !areBotsStuck && bots > 0 && bots === seatsOnTurn(record).length;
  return (areBotsAlone ? null : record.state.turn?.deadline) ?? Infinity;
}

async function timeOut({ report }: TaskContext, { room, stored }: Task): Promise<Next> {
  if ((await room.giveTimeBack()) || !room.stored) return "done";
  const { number, deadline } = stored.record.state.turn as Turn & { deadline: number };
  const command = { type: "timeOut", turnNumber: number, deadline } as const;
  const fault = room.game?.isBuiltIn ? null : await faultInRehearsal(room, command, deadline);
  if (fault) report(fault);
  await (fault ? room.pause("fault", { failed: command }) : room.commitOrPause(command));
  return "done";
}

/** Nothing will happen by itself. The room is not looked at again before its clock runs out, or it is abandoned. */
async function sleep(context: TaskContext, { room, stored, mark }: Task, clock: number): Promise<Next> {
  if (clock !== Infinity) return { due: clock, mark };
  const { logs, openings, settings, now } = context;
  const since = await openings.lastOf(room.id, stored);
  const due = await idleUntil(context, room.id, since, settings.matchIdleSeconds, stored.record.state.game);
  if (due > now()) return { due, mark };
  if ((await logs.attendances(room.id)).length > 0) return { due: later(now(), settings.matchIdleSeconds), mark };
  await haltAt(room, stored, "abandoned");
  return "done";
}
