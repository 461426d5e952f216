import type { Ask } from "../asks.js";
import { DAY_MS, type History, SLOW_TURN_GRACE_MS, isSame, isSlow, peopleIn, seatIn, sum } from "../history.js";
import type { FeatureRules } from "./features.js";

const DAYS_A_YEAR = 10;

const daysLeftIn = (taken: any) =>
  DAYS_A_YEAR - sum((taken?.holidays ?? []).map(({ from, until }: any) => Math.ceil((until - from) / DAY_MS) || 1));
const untilIn = (taken: any): number => taken?.holidays.at(-1)?.until ?? 0;
const awaitsNobody = ({ turn, seats }: any) => !turn.secret && turn.seatIds.every((id: string) => seats[id]?.bot);

export function holidayRules(history: History): FeatureRules {
  const { world, asks, expect } = history;
  const during = ({ playerId, sentAt }: Pick<Ask, "playerId" | "sentAt">) =>
    history.since(`holidays:${playerId}`, sentAt);
  const isShown = (ask: Pick<Ask, "playerId" | "sentAt">, { until, daysLeft }: any) =>
    during(ask).some(
      (taken) =>
        daysLeft === daysLeftIn(taken) &&
        (until === null ? untilIn(taken) <= world.now : until === untilIn(taken) && until > ask.sentAt),
    );

  function checkSeats(playerId: string) {
    history.whenQuiet(
      `holiday ${playerId}`,
      () => {
        const until = untilIn(history.read(`holidays:${playerId}`));
        for (const { roomId, state, removedAt } of history.matches.values()) {
          const seat = state.turn && !state.paused && !removedAt && state.seats[seatIn(state, playerId)!];
          if (!seat || history.facts.has(`erased ${playerId}`)) continue;
          // A new seat gets its holiday once anyone is on turn.
          if (seat.holidayUntil === undefined && awaitsNobody(state)) continue;
          const isRight =
            Math.max(seat.holidayUntil ?? 0, world.now) === Math.max(isSlow(state) ? until : 0, world.now);
          expect(isRight, "A holiday holds in its player's slow matches, and in no others", roomId, playerId);
        }
      },
      history.isGentle ? SLOW_TURN_GRACE_MS : undefined,
    );
  }

  return {
    stored: {
      holidays(id, before, after) {
        if (history.facts.has(`erased ${id}`)) return;
        const [was, is]: any[][] = [before?.holidays ?? [], after?.holidays ?? []];
        expect(daysLeftIn(after) >= 0, "Nobody has more than the year's days of holiday", id);
        checkSeats(id);
        if (isSame(was, is)) return;
        const [old, last] = [was!.at(-1), is!.at(-1)];
        const isStart = ({ days }: any) =>
          isSame(is, [...was!, last]) && last.until - last.from === days * DAY_MS && last.from >= (old?.until ?? 0);
        const isEnd = () =>
          isSame(is, was!.with(-1, { from: old.from, until: last?.until })) &&
          last.until <= Math.min(old.until, world.now);
        const hasCause = asks.spend(id, "startHoliday", isStart) || (old && asks.spend(id, "endHoliday", isEnd));
        expect(hasCause, "A holiday begins or ends as asked, and once", id);
      },
    },
    accepted: {
      startHoliday: (ask, answer) =>
        isShown(ask, answer) && during(ask).some((taken) => taken?.holidays.at(-1)?.from >= ask.sentAt),
      endHoliday: (ask, answer) => isShown(ask, answer) && during(ask).some((taken) => untilIn(taken) <= world.now),
    },
    refused: {
      "startHoliday WRONG_PHASE": (ask) => during(ask).some((taken) => untilIn(taken) > ask.sentAt),
      "startHoliday INVALID": (ask) => during(ask).some((taken) => daysLeftIn(taken) < ask.payload.days),
    },
    room({ match: { state }, before }) {
      if (!state.turn) return;
      const hasBegun = !before?.turn || before.paused || awaitsNobody(before);
      for (const playerId of peopleIn(state)) if (hasBegun || !seatIn(before, playerId)) checkSeats(playerId);
    },
    async look(get, playerId, token) {
      const sentAt = world.now;
      const shown = await get("/me/holiday", token);
      expect(!shown || isShown({ playerId, sentAt }, shown), "A player is shown their holiday", playerId);
    },
  };
}
