import type { Ask } from "../asks.js";
import { GRACE_MS, type History, isSame, peopleIn, seatIn, sum } from "../history.js";
import type { FeatureRules } from "./features.js";

const PHASES = ["lobby", "playing", "finished"];
const entrantIn = (head: any, playerId: string) => head?.entrants.find((one: any) => one.playerId === playerId);
const isIn = (head: any, playerId: string) =>
  entrantIn(head, playerId) !== undefined && !entrantIn(head, playerId).hasLeft;
const isFit = (entrant: any) => entrant && !entrant.hasLeft && !entrant.isAway && !entrant.isKnockedOut;

export function tournamentRules(history: History): FeatureRules {
  const { world, asks, matches, expect } = history;
  const during = ({ payload, sentAt }: Ask) => history.since(`tournament:${payload.tournamentId}`, sentAt);
  const roundOf = (id: string, number: number) => history.read(`tournament-round:${id}:${number}`);
  const isAsked = (playerId: string, event: string, id: string, otherId?: string) =>
    asks.isOpen(playerId, event, (asked) => asked.tournamentId === id && asked.playerId === otherId);
  const wasAsked = (playerId: string, event: string, id: string) =>
    asks.of(playerId, event).some(({ payload, pending }) => pending > 0 && payload.tournamentId === id);
  const sharesWrite = (ask: Ask, opposite: string) =>
    during(ask).length > 1 &&
    asks
      .since(ask.playerId, opposite, ask.sentAt)
      .some(({ payload }) => payload.tournamentId === ask.payload.tournamentId);

  function entries(id: string, before: any, after: any) {
    const { makerId, format, phase, round, totalRounds, createdAt } = before;
    const ids: string[] = after.entrants.map(({ playerId }: any) => playerId);
    expect(new Set(ids).size === ids.length, "A player is entered once", id);
    for (const playerId of new Set<string>([...ids, ...before.entrants.map((one: any) => one.playerId)])) {
      const isKnown = entrantIn(before, playerId);
      expect(
        phase === "lobby" || !isKnown || ids.includes(playerId),
        "Whoever has played keeps their row",
        id,
        playerId,
      );
      if (isIn(before, playerId) === isIn(after, playerId)) continue;
      const mayEnter =
        phase === "lobby" ||
        (phase === "playing" && round < totalRounds && (format === "swiss" || (isKnown && format === "roundRobin")));
      const hasCause = isIn(after, playerId)
        ? mayEnter && isAsked(playerId, "joinTournament", id)
        : phase !== "finished" &&
          (isAsked(playerId, "leaveTournament", id) ||
            isAsked(makerId, "removeEntrant", id, playerId) ||
            history.mayBeOut(playerId, createdAt));
      expect(hasCause, "An entrant comes and goes only on request, and in time", id, playerId);
    }
    expect(
      before.removed.every((one: string) => after.removed.includes(one)),
      "A removed entrant stays out",
      id,
    );
  }

  function progress(id: string, before: any, after: any) {
    const { makerId, startsAt, createdAt, format, entrants } = before;
    const isEnded = wasAsked(makerId, "endTournament", id);
    const isDue = world.now >= (startsAt ?? createdAt + 7 * 86_400_000);
    expect(
      PHASES.indexOf(after.phase) >= PHASES.indexOf(before.phase) && after.round >= before.round,
      "A tournament never goes back",
      id,
    );
    if (before.phase === "lobby" && after.phase === "playing") {
      // One write may hold an entry too.
      const isLongEnough = [entrants, after.entrants].some(({ length }) => {
        const usual = format === "roundRobin" ? length - 1 + (length % 2) : Math.ceil(Math.log2(length));
        return length >= 2 && after.totalRounds === (before.totalRounds ?? usual);
      });
      const hasCause = (isDue && startsAt !== null) || isAsked(makerId, "startTournament", id);
      expect(hasCause && isLongEnough, "A tournament starts on its maker's word or at its time", id);
    }
    if (before.phase === "lobby" && after.phase === "finished")
      expect(
        isEnded || (isDue && (startsAt === null || entrants.length < 2)),
        "No tournament is called off without a cause",
        id,
      );
    if (before.phase === "playing" && after.phase === "playing")
      expect(
        after.totalRounds === before.totalRounds || (isEnded && after.totalRounds === before.round),
        "Only its maker shortens a tournament",
        id,
      );
    if (before.phase === "playing" && after.phase === "finished") {
      const isPlayedOut = before.round >= before.totalRounds || entrants.filter(isFit).length < 2;
      const isOpen = roundOf(id, before.round)?.boards.some(([, , result]: any) => result === null);
      expect(isPlayedOut && !isOpen, "A tournament ends only when it is played out", id);
    }
    if (format === "knockout" && !entrants[0]?.seed && after.entrants[0]?.seed) seeded(id, after);
    if (after.round > before.round) paired(id, after);
    if (before.closedAt === undefined && after.closedAt !== undefined) closed(id, after);
  }

  /** Whoever did not come to their match is away, unless they have shown since that they are back. */
  function closed(id: string, { format, round, entrants }: any) {
    const { boards = [], pairedAt } = roundOf(id, round) ?? {};
    expect(
      boards.every(([, , result]: any) => result !== null),
      "A round is closed only with all its results",
      id,
    );
    for (const [first, second, result, forfeit] of format === "knockout" ? [] : boards) {
      for (const at of second === null ? [] : [first, second]) {
        const { playerId, isAway = false, backIn } = entrants[at];
        const wasLate = forfeit === "late" && result !== (at === first ? "first" : "second");
        const mayBeBack =
          history.lines.get(playerId)!.some(({ openedAt }) => openedAt > pairedAt - GRACE_MS) ||
          asks.of(playerId, "joinTournament").length > 1;
        expect(
          isAway === (wasLate && backIn !== round) && (backIn !== round || mayBeBack),
          "Only a no-show is taken for away",
          id,
          playerId,
        );
      }
    }
  }

  function seeded(id: string, { entrants }: any) {
    if (entrants.some(({ playerId }: any) => history.isUnsteady(playerId, world.now - history.graceMs))) return;
    const ratingOf = ({ playerId }: any) => {
      const player = history.read(`player:${playerId}`);
      return player ? Math.round((player.skills.secrets?.mu ?? 25) * 40) : -Infinity;
    };
    const order = entrants.toSorted((one: any, other: any) => ratingOf(other) - ratingOf(one) || 0);
    expect(
      order.every(({ seed }: any, at: number) => seed === at + 1),
      "A knockout is seeded by rating, and then by entry",
      id,
    );
  }

  function paired(id: string, { format, round, totalRounds, entrants }: any) {
    const { boards, pairedAt } = roundOf(id, round);
    const heads = history
      .since(`tournament:${id}`, pairedAt - history.graceMs)
      .filter((head) => head?.round >= round - 1 && head.phase === "playing");
    const earlier: any[][] = Array.from({ length: round - 1 }, (_, at) => roundOf(id, at + 1)?.boards ?? []).flat();
    expect(round <= totalRounds, "A tournament has no more rounds than it should", id);
    entrants.forEach(({ playerId }: any, at: number) => {
      const isSeated = boards.some(([first, second]: any) => first === at || second === at);
      const fits = heads.map((head) => Boolean(isFit(head.entrants[at])));
      expect(fits.includes(isSeated), "A round pairs just those who are there", id, playerId);
    });
    const seated = boards.flatMap(([first, second]: any) => (second === null ? first : [first, second]));
    const byes = boards.filter(([, second]: any) => second === null).map(([first]: any) => first);
    const hasHadBye = (at: number) => earlier.some(([first, second]) => first === at && second === null);
    // In a smaller field a Swiss may have no way to avoid a repeat.
    const hasChoice = format === "roundRobin" || (format === "swiss" && seated.length >= 2 * round);
    for (const [first, second] of hasChoice ? boards : []) {
      const hasMet = earlier.some(
        ([one, other, , forfeit]) => other !== null && !forfeit && isSame([one, other].sort(), [first, second].sort()),
      );
      expect(!hasMet, "No two entrants meet twice", id);
    }
    if (format === "swiss")
      expect(
        byes.length <= 1 && !(hasChoice && byes.some(hasHadBye)),
        "A Swiss has one bye a round, and nobody has two",
        id,
      );
  }

  function checkLeavers(id: string) {
    history.whenQuiet(`leavers ${id}`, () => {
      const head = history.read(`tournament:${id}`);
      for (const { roomId, state, removedAt, madeAt } of head ? matches.values() : []) {
        if (
          state.tournament?.tournamentId !== id ||
          state.result ||
          state.paused ||
          removedAt ||
          !history.isOld(madeAt)
        )
          continue;
        expect(
          peopleIn(state).every((playerId) => isIn(head, playerId)),
          "Nobody waits for an entrant who has left",
          id,
          roomId,
        );
      }
    });
  }

  function checkStandings(
    { tournamentId: id, format, phase, standings, rounds }: any,
    removed: string[],
    since: number,
  ) {
    const boards: any[] = rounds.flat().filter(({ points }: any) => points);
    const isPlain = phase === "finished" && boards.every(({ ending }) => ending === "played");
    const pointsOf = (playerId: string) => standings.find((row: any) => row.playerId === playerId).points;
    standings.forEach((row: any, at: number) => {
      const { playerId, rank, hasLeft } = row;
      const own = boards.filter(({ playerIds }) => playerIds.length === 2 && playerIds.includes(playerId));
      const scored = own.map(({ playerIds, points }) => [
        points[playerIds.indexOf(playerId)],
        playerIds.find((one: string) => one !== playerId),
      ]);
      const mayBeStruck =
        format === "roundRobin" && (hasLeft || standings.some((one: any) => one.hasLeft || one.isAway) || !isPlain);
      const isBarred = removed.includes(playerId) || history.mayBeOut(playerId, since - 25_000);
      expect(rank !== null || isBarred || mayBeStruck, "Everyone in good standing has a place", id, playerId);
      expect(
        rank === null || rank === at + 1 || rank === standings[at - 1].rank,
        "Places count from the top",
        id,
        playerId,
      );
      if (format === "roundRobin" && mayBeStruck) return;
      expect(
        row.wins === scored.filter(([points]) => points === 1).length,
        "Wins follow from the boards",
        id,
        playerId,
      );
      if (!isPlain || format === "knockout" || 2 * boards.length !== rounds.length * standings.length) return;
      const tieBreaks = [
        sum(scored.map(([, other]) => pointsOf(other))),
        sum(scored.map(([points, other]) => points * pointsOf(other))),
      ];
      expect(isSame([row.buchholz, row.sonnebornBerger], tieBreaks), "Tie-breaks follow from the boards", id, playerId);
    });
    for (const { playerIds, points, winnerId, ending } of format === "knockout" ? boards : []) {
      if (!winnerId || ending === "bye") continue;
      const seedOf = (playerId: string) => standings.find((row: any) => row.playerId === playerId).seed;
      const [first, second] = playerIds;
      const isFirst = points[0] === points[1] ? seedOf(first) < seedOf(second) : points[0] > points[1];
      expect(
        winnerId === (isFirst ? first : second),
        "The winner goes through, or after four draws the higher seed",
        id,
      );
    }
  }

  return {
    stored: {
      tournament(id, before, after) {
        checkLeavers(id);
        if (before && after) return (entries(id, before, after), progress(id, before, after));
        if (after) return expect(!after.options.rated, "A tournament's matches are not rated", id);
        const hasCause =
          asks.isOpen("admin", "POST /tournaments/:id/close", (asked) => asked.id === id) ||
          (before.phase === "finished" && world.now > before.endedAt + 86_400_000) ||
          history
            .since(`tournament:${id}`, world.now - history.graceMs)
            .some((head) => head?.phase === "lobby" && history.mayBeOut(head.makerId, head.createdAt));
        expect(hasCause, "No tournament vanishes", id);
      },
    },
    accepted: {
      joinTournament: (ask) =>
        during(ask).some((head) => isIn(head, ask.playerId)) || sharesWrite(ask, "leaveTournament"),
      leaveTournament: (ask) =>
        during(ask).some((head) => !isIn(head, ask.playerId) || head.phase === "finished") ||
        sharesWrite(ask, "joinTournament"),
      removeEntrant: (ask) =>
        during(ask).some((head) => head?.removed.includes(ask.payload.playerId) && !isIn(head, ask.payload.playerId)),
      startTournament: (ask) => during(ask).some((head) => head && head.phase !== "lobby"),
      endTournament: (ask) =>
        during(ask).some((head) => head?.phase === "finished" || head?.totalRounds === head?.round),
    },
    refused: {
      "joinTournament REMOVED": (ask) => during(ask).some((head) => head?.removed.includes(ask.playerId)),
      "joinTournament WRONG_PHASE": (ask) =>
        during(ask).some(
          (head) =>
            head?.phase === "finished" ||
            (head?.phase === "playing" && (head.format !== "swiss" || head.round >= head.totalRounds)),
        ),
      "startTournament WRONG_PHASE": (ask) => !ask.isAccepted,
      TOO_FEW_ENTRANTS: (ask) => during(ask).some((head) => head?.entrants.length < 2),
      TOURNAMENT_NOT_FOUND: (ask) => during(ask).some((head) => !head),
    },
    told: { matched: (line, { roomId }) => history.set(`called ${roomId} ${line.playerId} ${line.openedAt}`) },
    room({ match, before }) {
      const { roomId, state } = match;
      const { tournamentId, round } = (!before && state.tournament) || {};
      const head = tournamentId && history.read(`tournament:${tournamentId}`);
      if (!head) return;
      const board = roundOf(tournamentId, round)?.boards[Number.parseInt(roomId.split("-").at(-1)!) - 1] ?? [];
      const isAsPaired = [0, 1].every(
        (at) => state.seats[seatIn(state, head.entrants[board[at]]?.playerId)!]?.side === head.sides[at],
      );
      expect(
        isAsPaired && isSame(state.options, head.options) && !state.rated,
        "A board's room is as it was paired",
        roomId,
        tournamentId,
      );
      const check = () => {
        const isOn =
          state.phase === "lobby" &&
          !match.removedAt &&
          peopleIn(state).every((id) => isIn(history.read(`tournament:${tournamentId}`), id));
        for (const { playerId, openedAt } of isOn ? peopleIn(state).flatMap((id) => history.settledLines(id)) : [])
          expect(
            history.facts.has(`called ${roomId} ${playerId} ${openedAt}`),
            "Every tab is called to its board",
            roomId,
            playerId,
          );
      };
      history.whenGentle(`calls ${roomId}`, check, 6000);
    },
    async look(get, playerId, token) {
      const since = world.now;
      const { tournaments } = (await get("/me/tournaments", token)) ?? {};
      for (const [id] of tournaments?.length < 20 ? history.all("tournament") : []) {
        const parts = history
          .since(`tournament:${id}`, since)
          .map((head) => head?.makerId === playerId || Boolean(entrantIn(head, playerId)));
        expect(
          parts.includes(tournaments.some(({ tournamentId }: any) => tournamentId === id)),
          "A player's list has just their tournaments",
          id,
          playerId,
        );
      }
    },
    async survey(get) {
      if (!history.isSettled) return;
      const since = world.now;
      const listed = (await get("/tournaments")).tournaments;
      for (const [id, { makerId, options, removed }] of history.all("tournament")) {
        const [shown, file, boards] = await Promise.all(
          ["", "/standings.csv", "/matches.csv"].map((more) => get(`/tournaments/${id}${more}`)),
        );
        if (!history.longHeld(`moved ${id}`, 5000 + world.now - since)) continue;
        const isListed = listed.some(({ tournamentId }: any) => tournamentId === id);
        const isCrowdedOut = listed.length >= 20 || listed.filter((one: any) => one.makerId === makerId).length >= 2;
        expect(
          isListed ? shown.phase !== "finished" : shown.phase === "finished" || options.private || isCrowdedOut,
          "The list has the public tournaments that are not over",
          id,
        );
        const rows = file.trim().split("\r\n").slice(1);
        expect(
          rows.length === shown.standings.length &&
            shown.standings.every(({ playerId }: any, at: number) => rows[at].includes(playerId)),
          "A file of standings is in their order",
          id,
        );
        const lines = boards?.trim().split("\r\n").slice(1);
        expect(!lines || lines.length === shown.rounds.flat().length, "A file of matches has every board", id);
        checkStandings(shown, removed, since);
      }
    },
  };
}
