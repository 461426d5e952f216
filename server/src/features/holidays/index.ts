import { type Holiday, HOLIDAY_DAYS } from "#shared/engine/protocol/my-rooms.js";
import { isSlow } from "#shared/engine/room/options.js";
import { type Refusal, type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { counted } from "#shared/engine/core/text.js";
import { DAY_MS } from "#server/platform/clock.js";
import { defineFeature } from "#server/core/feature.js";
import type { Call } from "#server/core/players/session.js";
import { withCommandKey } from "#server/core/players/players.js";

const YEAR_MS = 365 * DAY_MS;

interface Taken {
  /** Those that ended in the last year or have yet to, the latest last. */
  holidays: { from: number; until: number }[];
  commandKeys: string[];
}

function inLastYear(taken: Taken | null, now: number): Taken["holidays"] {
  return taken?.holidays.filter(({ until }) => until > now - YEAR_MS) ?? [];
}

/** A day that has been begun counts whole, so that nobody can spend their holiday by the minute. */
function summaryOf(taken: Taken | null, now: number): Holiday {
  const holidays = inLastYear(taken, now);
  const days = holidays.reduce((sum, { from, until }) => sum + Math.max(1, Math.ceil((until - from) / DAY_MS)), 0);
  const until = holidays.at(-1)?.until ?? 0;
  return { until: until > now ? until : null, daysLeft: HOLIDAY_DAYS - days };
}

/** A few days a year in which a player's clocks in slow games stand still. */
export const holidays = defineFeature("holidays", ({ players, rooms, seats, jobs, now }) => {
  const records = players.recordsOfKind<Taken>("holidays");

  /** Brings a room's seats in line with their players' records. */
  async function stopClocksIn(roomId: string): Promise<void> {
    const room = rooms.get(roomId);
    const stored = await room.refresh();
    if (!stored?.record.state.turn || !isSlow(stored.record.state.options)) return;
    for (const [seatId, { playerId, bot, holidayUntil = 0 }] of Object.entries(stored.record.state.seats)) {
      const until = bot ? 0 : ((await records.get(playerId))?.holidays.at(-1)?.until ?? 0);
      if (Math.max(until, now()) === Math.max(holidayUntil, now())) continue;
      // The record is looked at again afterwards, as it may have changed since it was read.
      await room.commit({ type: "holiday", seatId, until }, null);
      if (room.stored !== stored) return stopClocksIn(roomId);
    }
  }

  async function stopClocksOf(playerId: string): Promise<void> {
    await Promise.all((await seats.index.ids(playerId)).map(stopClocksIn));
  }

  async function change(
    { playerId, key }: Call,
    edit: (taken: Taken["holidays"], summary: Holiday) => Taken["holidays"] | Refusal,
  ): Promise<Outcome<Holiday>> {
    let refusal = null as Refusal | null;
    await jobs.followUp("holiday", playerId);
    const taken = await records.update(playerId, (stored) => {
      const commandKeys = withCommandKey(stored?.commandKeys ?? [], key);
      if (!commandKeys) return stored;
      const edited = edit(inLastYear(stored, now()), summaryOf(stored, now()));
      refusal = Array.isArray(edited) ? null : edited;
      return Array.isArray(edited) ? { holidays: edited, commandKeys } : stored;
    });
    if (refusal) return refusal;
    await stopClocksOf(playerId);
    return { ok: true, ...summaryOf(taken, now()) };
  }

  return {
    events: {
      startHoliday: ({ days }, call) =>
        change(call, (taken, { until, daysLeft }) => {
          if (until !== null) return refuse("WRONG_PHASE", "You are on holiday already.");
          if (days > daysLeft) return refuse("INVALID", `days: you have ${counted(daysLeft, "day")} of holiday left`);
          return [...taken, { from: now(), until: now() + days * DAY_MS }];
        }),
      endHoliday: (_payload, call) =>
        change(call, (taken) => taken.map(({ from, until }) => ({ from, until: Math.min(until, now()) }))),
    },
    routes: { "GET /me/holiday": async ({ askerId }) => summaryOf(await records.get(askerId as string), now()) },
    jobs: { holiday: stopClocksOf },
    // For a match that begins during a holiday.
    on: { turnBegan: stopClocksIn },
  };
});
