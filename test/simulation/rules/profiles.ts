import { type History, NO_RESULT, isSame, peopleIn, seatIn, sum } from "../history.js";
import type { FeatureRules } from "./features.js";

const TAKE_BACK = "POST /players/:id/take-back-ratings";
const NEWCOMER = { mu: 25, sigma: 25 / 3, games: 0, evidence: { met: [], matches: 0, opponents: [] } };
const skillOf = (player: any, game: string) => player?.skills[game] ?? NEWCOMER;

export function profileRules(history: History): FeatureRules {
  const { world, asks, matches, expect } = history;
  const isCheat = (playerId: string) => history.facts.has(`cheat ${playerId}`);

  /** Only a match against someone who has met three others counts towards a settled rating. */
  function rated(playerId: string, roomIds: string[], before: any, after: any) {
    const ended = roomIds.map((roomId) => matches.get(roomId)!);
    for (const { roomId, state } of ended) {
      const [was, is] = [before, after].map((player) => skillOf(player, state.game));
      const otherIn = (one: any) => peopleIn(one).find((other) => other !== playerId)!;
      // Matches that end together may be stored in one write.
      const proofs = ended
        .filter((match) => match.state.game === state.game)
        .map((match) =>
          history
            .since(`player:${otherIn(match.state)}`, match.storedAt - 120_000)
            .map((other) =>
              Number(skillOf(other, state.game).evidence.met.filter((one: string) => one !== playerId).length >= 3),
            ),
        );
      const proven = is.evidence.matches - was.evidence.matches;
      const isCounted =
        is.games === was.games + proofs.length &&
        (is.evidence.met.includes(otherIn(state)) || is.evidence.met.length > 3) &&
        new Set(is.evidence.met).size === is.evidence.met.length &&
        proven >= sum(proofs.map((some) => Math.min(...some))) &&
        proven <= sum(proofs.map((some) => Math.max(...some)));
      const isMoved =
        was.games + proofs.length > 10 ||
        state.result.winner === null ||
        ((is.mu !== was.mu || proofs.length > 1) && is.sigma < was.sigma);
      expect(state.rated && isCounted && isMoved, "A rated match counts once, for what it is worth", roomId, playerId);
    }
  }

  function checkEntries(playerId: string, entries: any[]) {
    entries.forEach(({ roomId, side, others, result, endedAt, daily }, at) => {
      const { state } = matches.get(roomId)!;
      const seats = Object.values<any>(state.seats);
      const idsOf = (some: any[]) =>
        some.flatMap((one) => (one.playerId === playerId ? [] : `${one.playerId} ${one.side}`));
      const isRight =
        state.seats[seatIn(state, playerId)!]?.side === side &&
        isSame([result.winners, daily, idsOf(others)], [state.result.winners, state.daily?.day, idsOf(seats)]) &&
        others.length === seats.length - 1 &&
        !(result.winner === null && NO_RESULT.includes(result.reason));
      expect(isRight, "A history has only the matches that its player finished", roomId, playerId);
      expect(at === 0 || endedAt <= entries[at - 1].endedAt, "A history has the newest first", playerId);
    });
  }

  return {
    stored: {
      player(id, before, after) {
        if (!before || !after || isSame(before.skills, after.skills)) return;
        const roomIds = after.ratedRooms.filter((one: string) => !before.ratedRooms.includes(one));
        if (roomIds.length > 0) return rated(id, roomIds, before, after);
        const isRefund =
          after.skills.secrets?.mu > before.skills.secrets?.mu &&
          after.skills.secrets.games === before.skills.secrets.games - 1;
        const fits = (asked: any) =>
          asked.id === id ? isSame(after.skills, {}) : isRefund || !isSame(after.skills.duel, before.skills.duel);
        // A match that had ended, and was not yet rated, is given back after the moderator has had their answer.
        const match = matches.get(after.commandKeys.findLast((key: string) => key.startsWith("refund "))?.slice(7));
        const isOwed =
          match?.state.result &&
          asks
            .since("admin", TAKE_BACK, match.storedAt)
            .some(({ payload }) => payload.id !== id && seatIn(match.state, payload.id) && fits(payload));
        expect(isOwed || asks.isOpen("admin", TAKE_BACK, fits), "A rating changes only by a match or a refund", id);
      },
      history(id, before, after) {
        for (const { roomId, ratingChange, others } of history.facts.has(`erased ${id}`)
          ? []
          : (before?.matches ?? [])) {
          const entry = after?.matches.find((one: any) => one.roomId === roomId);
          expect(entry || after?.matches.length === 100, "No match leaves a history", roomId, id);
          const mayBeTakenBack =
            isCheat(id) || (ratingChange < 0 && others.some(({ playerId }: any) => isCheat(playerId)));
          expect(
            entry?.ratingChange === ratingChange || mayBeTakenBack,
            "Only what was lost to a cheat is taken back",
            roomId,
            id,
          );
        }
      },
    },

    accepted: {
      [TAKE_BACK]: ({ payload, sentAt }) =>
        history.since(`player:${payload.id}`, sentAt).some((player) => !player || isSame(player.skills, {})),
    },

    async look(get, playerId, token) {
      const since = world.now;
      const strangers = history.tokenOf(world.pick([...history.lines.keys()].filter((one) => one !== playerId)));
      const [own, shown] = await Promise.all([token, strangers].map((one) => get(`/players/${playerId}`, one)));
      for (const { roomId } of shown?.matches ?? [])
        expect(
          !matches.get(roomId)!.state.options.private,
          "A private match is in no public history",
          roomId,
          playerId,
        );
      if (!own) return;
      checkEntries(playerId, own.matches);
      if (
        !token ||
        history.isUnsteady(playerId, since - 25_000) ||
        history.since(`history:${playerId}`, since).length > 1
      )
        return;
      expect(
        own.matches.length === (history.read(`history:${playerId}`)?.matches.length ?? 0),
        "A player is shown all their matches",
        playerId,
      );
      const { rating, games, provisional, needs, history: steps } = own.ratings.secrets ?? {};
      if (!steps || !history.isSettled || isCheat(playerId)) return;
      const isWhole = steps.length === games && 1500 + sum(steps.map(({ change }: any) => change)) === rating;
      expect(isWhole && (steps.at(-1)?.rating ?? rating) === rating, "A rating's graph has each match once", playerId);
      expect(
        provisional === needs.matches + needs.opponents > 0 && needs.matches >= 10 - games,
        "A rating settles only by play",
        playerId,
      );
    },

    async survey(get) {
      const since = world.now;
      const read = (query: string) => get(`/leaderboard?game=secrets&${query}`);
      const [whole, unsettled, settled] = await Promise.all(
        ["", "&provisional=true", "&established=true"].map((more) => read(`limit=100${more}`)),
      );
      if (!whole || !unsettled || !settled) return;
      for (const { playerId } of [...whole.players, ...unsettled.players, ...settled.players])
        expect(!history.isOut(playerId, since), "A leaderboard has nobody who is banned or erased", playerId);
      const paged: any[] = [];
      for (let page = { next: "0" } as any; page?.next && history.isSettled; paged.push(...page.players))
        page = await read(`limit=4&cursor=${page.next}`);
      if (
        !history.isSettled ||
        [...history.lines.keys()].some((playerId) => history.isUnsteady(playerId, since - 5000))
      )
        return;
      const split = [true, false].map((kind) => whole.players.filter(({ provisional }: any) => provisional === kind));
      expect(
        isSame([paged, unsettled.players, settled.players], [whole.players, ...split]),
        "A leaderboard's pages and kinds add up to it",
      );
    },
  };
}
