import { DAY_MS, type History, type Match, isSame } from "../history.js";
import type { FeatureRules } from "./features.js";

const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);

/** As `games/solo.js` has it. Undefined while the try goes on. */
function scoreOf({ state: { result, board } }: Match) {
  if (!result) return undefined;
  return result.reason === "done" && board.total > 2 ? board.total : null;
}

export function dailyRules(history: History): FeatureRules {
  const { world, expect } = history;
  const keys = new Map<string, string>();
  const tries: Match[] = [];
  const endedAt = new Map<Match, number>();
  const isUnclear = (match: Match) =>
    history.facts.has(`closes ${match.roomId}`) ||
    (match.endedAt && !history.isSettled) ||
    !history.isOld(match.changedAt);

  return {
    accepted: {
      startDaily({ playerId, payload, sentAt }, { roomId }) {
        const { game, hostId, daily } = history.matches.get(roomId)!.state;
        return game === payload.game && hostId === playerId && [dayOf(sentAt), dayOf(world.now)].includes(daily.day);
      },
    },

    room({ match, before, secret }) {
      const { roomId, state } = match;
      if (!state.daily) return;
      if (state.result && !before.result) endedAt.set(match, Math.min(world.now, state.daily.endsAt - 1));
      if (before) return;
      if (state.game === "solo") tries.push(match);
      const { day, endsAt } = state.daily;
      const isFair = state.phase === "playing" && state.options.private && !state.abortable && !state.turn.deadline;
      expect(
        isFair && endsAt === Date.parse(day) + DAY_MS,
        "A try is private, has no clock, and cannot be called off",
        roomId,
      );
      const name = `${state.game} ${day}`;
      if (!keys.has(name)) expect(![...keys.values()].includes(secret.key), "Each daily is new", roomId);
      expect((keys.get(name) ?? secret.key) === secret.key, "A daily is the same for everyone", roomId);
      keys.set(name, secret.key);
    },

    async look(get, playerId, token) {
      const today = dayOf(world.now);
      const { mine } = (token && (await get("/daily/solo?limit=1", token))) || {};
      const own = tries.filter(({ state }) => state.hostId === playerId);
      if (!mine || dayOf(world.now) !== today || own.some(isUnclear)) return;
      const on = (daysAgo: number) => own.find(({ state }) => state.daily.day === dayOf(world.now - daysAgo * DAY_MS));
      const isWon = (match?: Match) => match && typeof scoreOf(match) === "number";
      const runFrom = (daysAgo: number): number => (isWon(on(daysAgo)) ? 1 + runFrom(daysAgo + 1) : 0);
      const present = on(0);
      // A crash may leave a try unnoted until it ends, or is asked for again.
      if (present?.state.result || history.isGentle) {
        const expected = present && [present.roomId, present.state.phase, scoreOf(present) ?? null];
        const shown = mine.try ? [mine.try.roomId, mine.try.phase, mine.try.score] : undefined;
        expect(isSame(shown, expected), "A player is shown their own try", playerId, shown, expected);
      }
      // Yesterday's try that ends after today's has begun adds to no streak.
      if (own.some((match, at) => at > 0 && !(own[at - 1]!.endedAt! < match.madeAt - (history.isGentle ? 0 : 20_000))))
        return;
      const runs = Array.from({ length: 40 }, (_, daysAgo) => runFrom(daysAgo));
      const expected = [runs[present?.state.result ? 0 : 1], Math.max(...runs)];
      expect(
        isSame([mine.streak, mine.bestStreak], expected),
        "A streak counts days won in a row",
        playerId,
        mine,
        expected,
      );
    },

    async survey(get) {
      for (const daysAgo of [0, 1, 2, 4, 7]) {
        const [since, day] = [world.now, dayOf(world.now - daysAgo * DAY_MS)];
        const isOfDay = ({ state }: Match) => state.daily.day === day;
        if (daysAgo > 0 && daysAgo < 7 && !tries.some(isOfDay)) continue;
        const [page, top] = await Promise.all([100, 2].map((limit) => get(`/daily/solo?limit=${limit}&day=${day}`)));
        expect(
          !history.isSettled || dayOf(world.now) !== dayOf(since) || !page === (daysAgo === 7),
          "A table is kept for a week",
          day,
        );
        if (!page) continue;
        const [{ table, endsAt, mine }, own] = [page, tries.filter(isOfDay)];
        expect(!mine, "A stranger is shown nobody's try", day);
        const places = table.map(({ playerId, score, roomId }: any) => {
          const match = own.find(({ state }) => state.hostId === playerId);
          expect(match && score === scoreOf(match), "The daily's table follows from the tries", playerId, day);
          expect(endsAt <= world.now || !roomId, "Today's daily stays hidden", playerId);
          expect(endsAt > since || roomId === match?.roomId, "An earlier day's table leads to its replays", playerId);
          expect(!history.isOut(playerId, since), "A table has nobody who is banned or erased", playerId);
          return [score, endedAt.get(match!)];
        });
        const isInOrder = ([score, at]: number[], place: number) =>
          place === 0 ||
          score! < places[place - 1][0] ||
          (score === places[place - 1][0] && at! > places[place - 1][1] - 8000);
        expect(places.every(isInOrder), "A table has the best first, and then the earliest", day);
        if (!history.isSettled) continue;
        for (const match of own.filter((one) => typeof scoreOf(one) === "number" && history.isOld(one.endedAt))) {
          const { hostId } = match.state;
          const isThere = table.some(({ playerId }: any) => playerId === hostId);
          expect(
            isThere || history.mayBeOut(hostId, since),
            "A table has every try that was won",
            hostId,
            match.roomId,
          );
        }
        if (
          own.every(({ changedAt }) => history.isOld(changedAt)) &&
          !own.some(({ state }) => history.isUnsteady(state.hostId, since))
        )
          expect(isSame(top.table, table.slice(0, 2)), "A short table is the top of the whole", day);
      }
    },
  };
}
