// Rules that are checked once the faults have stopped and everyone has kept still for a while.
import { isDeepStrictEqual } from "node:util";
import { ADMIN_TOKEN } from "../fleet.js";
import { type History, type Match, NO_RESULT, hashOf, peopleIn, seatIn, sum } from "../history.js";
import type { Town } from "../person.js";

function outcomeFor({ state }: Match, playerId: string) {
  return state.result.winners.includes(seatIn(state, playerId))
    ? "win"
    : state.result.winner === null
      ? "draw"
      : "loss";
}

/** What can be seen in the store and in the clients, at one moment. */
export function checkStored(history: History, town: Town) {
  const { world, fleet, matches } = history;
  const { store } = fleet;
  const { expect } = history;
  const live = [...matches.values()].filter(({ removedAt }) => removedAt === undefined);

  for (const [job, due] of store.rankings.get("jobs") ?? []) {
    expect(due > world.now - 5000, "No job is left over", job);
  }
  for (const { roomId, state, changedAt, turnBeganAt } of live) {
    expect(store.rooms.get(roomId)!.due > world.now - 5000, "No room is overdue", roomId);
    expect(!state.paused, "A match goes on once its trouble has gone", roomId);
    expect((state.turn?.deadline ?? Infinity) > world.now - 6000, "A clock that has run out is acted on", roomId);
    for (const playerId of state.phase === "finished" ? [] : peopleIn(state)) {
      const isOut = history.longHeld(`erased ${playerId}`) || history.longHeld(`banned ${playerId}`);
      expect(
        !isOut || (state.phase === "playing" && !state.turn.seatIds.includes(seatIn(state, playerId))),
        "Nobody waits for a player who is banned or erased",
        roomId,
        playerId,
      );
      const isAwaited = state.options.turnSeconds > 3600 && state.turn?.seatIds.includes(seatIn(state, playerId));
      const devices = history.read(`player:${playerId}`)?.devices;
      if (
        !isAwaited ||
        devices ||
        !history.isOld(changedAt) ||
        !(history.facts.get(`subscribed ${playerId}`)! < turnBeganAt - 1000)
      )
        continue;
      // If the first two tries die with their servers, the third waits a minute.
      const isWaiting = Object.values<any>(history.read(`turn-notice:${roomId}`)?.deliveries ?? {}).some(
        ({ tries, retryAt }) => tries > 1 && retryAt > world.now - 5000,
      );
      expect(
        isWaiting || history.facts.get(`pushed ${playerId} ${hashOf(roomId, 22)}`)! >= turnBeganAt,
        "A slow game's turn is notified",
        roomId,
        playerId,
      );
    }
  }

  for (const person of town.people) {
    for (const room of person.followed().filter(({ tab }) => tab.status === "online")) {
      const match = matches.get(room.id)!;
      // A finished room is served without the names of those who have been erased.
      if (
        !history.isOld(match.changedAt, 15_000) ||
        peopleIn(match.state).some((id) => history.facts.has(`erased ${id}`))
      )
        continue;
      expect(
        room.version === match.version &&
          isDeepStrictEqual(room.state.seats, match.state.seats) &&
          isDeepStrictEqual(room.state.board, match.state.board),
        "Every viewer has the stored state",
        room.id,
        room.tab.playerId,
        { seen: room.version, stored: match.version },
      );
    }
    for (const { status, playerId, challenges, name } of person.tabs) {
      if (status !== "online") continue;
      expect(
        !history.longHeld(`banned ${playerId}`) && !history.longHeld(`erased ${playerId}`),
        "Someone who is banned or erased is disconnected",
        playerId,
      );
      expect(name === history.read(`player:${playerId}`)?.name, "Every tab has its player's name", playerId);
      const isOpen = ({ status, to, expiresAt }: any) =>
        status === "open" && to.playerId === playerId && expiresAt > world.now + 1000;
      const idsOf = (list: any[] = []) =>
        list
          .filter(isOpen)
          .map(({ challengeId }) => challengeId)
          .sort()
          .join();
      expect(
        idsOf(challenges.all) === idsOf(history.read(`challenges:${playerId}`)?.received),
        "Every tab has its player's challenges",
        playerId,
      );
    }
  }

  for (const [playerId, { received }] of history.all("challenges")) {
    for (const { challengeId, from } of received.filter(
      ({ status, expiresAt }: any) => status === "open" && expiresAt > world.now,
    )) {
      expect(
        !history.read(`room-key:challenge ${challengeId}`),
        "A challenge that has been decided is not left open",
        challengeId,
      );
      const isBarred = [
        `blocks ${playerId} ${from.playerId}`,
        `blocks ${from.playerId} ${playerId}`,
        `banned ${from.playerId}`,
        `erased ${from.playerId}`,
      ].some((fact) => history.longHeld(fact));
      expect(
        !isBarred,
        "No challenge is open across a block, a ban or an erasure",
        challengeId,
        playerId,
        from.playerId,
      );
    }
  }

  for (const [id, { phase, round, entrants, closedAt }] of history.all("tournament")) {
    if (phase !== "playing" || !history.longHeld(`moved ${id}`)) continue;
    const here = entrants.filter(({ hasLeft, isAway }: any) => !hasLeft && !isAway);
    if (here.length < 2 && world.now < closedAt + 320_000) continue;
    const { key, boards = [], again = [] } = history.read(`tournament-round:${id}:${round}`) ?? {};
    const open = boards.flatMap(([, , result]: any, at: number) =>
      result === null ? [matches.get(`${key}-${at + 1}${again.includes(at) ? "b" : ""}`)] : [],
    );
    expect(
      open.length > 0 &&
        open.every((match?: Match) => match && !history.isOld(match.endedAt) && !history.isOld(match.removedAt)),
      "No tournament is stuck",
      id,
    );
    for (const { playerId, hasLeft } of entrants) {
      expect(
        hasLeft || !(history.longHeld(`banned ${playerId}`) || history.longHeld(`erased ${playerId}`)),
        "A tournament drops whoever is banned or erased",
        id,
        playerId,
      );
    }
  }

  for (const [fact] of history.facts) {
    const playerId = /^erased (.*)/.exec(fact)?.[1];
    if (!playerId || !history.longHeld(fact, 70_000)) continue;
    const left = [...store.records.keys()].filter(
      (key) => key.endsWith(`:${playerId}`) && !/^(erased|ledger):/.test(key) && store.get(key),
    );
    const ranked = [...store.rankings]
      .filter(([name, scores]) => name !== "jobs" && [...scores.keys()].some((member) => member.includes(playerId)))
      .map(([name]) => name);
    expect(left.length + ranked.length === 0, "Nothing is kept of an erased player", playerId, ...left, ...ranked);
  }
}

/** What the servers say over HTTP, against the results in the rooms' logs. */
export async function checkServed(history: History, town: Town) {
  const { matches } = history;
  const { expect } = history;
  const get = async (path: string, token?: string) => (await town.network.request("GET", path, token)).body;
  const ended = [...matches.values()].filter(
    ({ state, endedAt }) =>
      history.isOld(endedAt) && !(state.result.winner === null && NO_RESULT.includes(state.result.reason)),
  );
  const isSteady = (playerId: string) =>
    ![...matches.values()].some(
      ({ state, endedAt }) => state.rated && endedAt && !history.isOld(endedAt) && seatIn(state, playerId),
    );
  const board = (await get("/leaderboard?game=secrets&limit=100")).players as any[];
  const unsteady = new Set(history.all("player").flatMap(([playerId]) => (isSteady(playerId) ? [] : playerId)));
  expect(
    board.every((row, at) => at === 0 || row.rating <= board[at - 1].rating || unsteady.size > 0),
    "A leaderboard is in order",
  );
  const checkPlayer = async ([playerId]: [string, any]) => {
    const shown = await get(`/players/${playerId}`);
    const own = history.read(`history:${playerId}`)?.matches ?? [];
    for (const { others } of shown.matches) {
      for (const other of others)
        expect(
          !history.longHeld(`erased ${other.playerId}`) || other.name === "Former player",
          "An erased name is hidden",
          other.playerId,
        );
    }
    if (own.length >= 100) return;
    expect(new Set(own.map(({ roomId }: any) => roomId)).size === own.length, "A match is in a history once", playerId);
    for (const match of ended.filter(({ state }) => seatIn(state, playerId))) {
      const { roomId, state } = match;
      const [entry, outcome] = [own.find((one: any) => one.roomId === roomId), outcomeFor(match, playerId)];
      expect(entry?.outcome === outcome, "A history follows from the results", roomId, playerId);
      const cheat = peopleIn(state).find((one) => history.facts.has(`cheat ${one}`));
      if (cheat && cheat !== playerId && history.facts.get(`refunded ${cheat}`)! > match.endedAt!)
        expect(!(entry?.ratingChange < 0), "Points lost to a cheat are given back", roomId, playerId, cheat);
      if (history.facts.get(`refunded ${playerId}`)! > match.endedAt!)
        expect(!entry?.ratingChange, "A cheat keeps no points from before", roomId, playerId);
      if (!cheat)
        expect((entry?.ratingChange !== null) === state.rated, "Just the rated matches are rated", roomId, playerId);
      expect(
        outcome === "draw" || entry?.ratingChange * (outcome === "win" ? 1 : -1) >= 0,
        "A win loses no points, and a loss wins none",
        roomId,
        playerId,
      );
    }
    if (unsteady.has(playerId) || !isSteady(playerId) || history.facts.has(`cheat ${playerId}`)) return;
    const changes = own.flatMap(({ game, ratingChange }: any) => (game === "secrets" ? (ratingChange ?? []) : []));
    const { rating = 1500, games = 0 } = shown.ratings.secrets ?? {};
    expect(games === changes.length && rating === 1500 + sum(changes), "A rating is the sum of its matches", playerId, {
      rating,
      games,
      changes,
    });
    if (games > 0 && !history.mayBeOut(playerId, history.world.now - 25_000) && board.length < 100)
      expect(
        board.find((row) => row.playerId === playerId)?.rating === rating,
        "A leaderboard has every rating",
        playerId,
      );
  };
  await Promise.all(history.all("player").map(checkPlayer));

  for (const [id] of history.all("tournament")) {
    const { format, phase, rounds = [], standings = [] } = await get(`/tournaments/${id}`);
    const removed: string[] = history.read(`tournament:${id}`)?.removed ?? [];
    const points = new Map<string, number>();
    for (const boards of rounds) {
      // A knockout's two may play again.
      const seated = boards.flatMap(({ playerIds, slot }: any, at: number) =>
        slot === undefined || boards.findIndex((first: any) => first.slot === slot) === at ? playerIds : [],
      );
      expect(new Set(seated).size === seated.length, "An entrant has one board in a round", id);
      for (const { roomId, playerIds, points: scored, ending } of boards.filter(({ points }: any) => points)) {
        playerIds.forEach((playerId: string, at: number) =>
          points.set(playerId, (points.get(playerId) ?? 0) + scored[at]),
        );
        const match = matches.get(roomId);
        if (!match?.state.result || (ending === "void" && history.facts.has(`closes ${roomId}`))) {
          expect(!match || history.facts.has(`closes ${roomId}`), "A board has no result before its match", id, roomId);
          continue;
        }
        const worth = (playerId: string) =>
          NO_RESULT.includes(match.state.result.reason)
            ? 0
            : { win: 1, draw: 0.5, loss: 0 }[outcomeFor(match, playerId)];
        expect(String(playerIds.map(worth)) === String(scored), "A board's points follow from its match", id, roomId);
      }
    }
    const lastWon = (row: any) =>
      rounds.findLastIndex((boards: any[]) => boards.some(({ winnerId }) => winnerId === row.playerId));
    // In a round robin, whoever is struck out takes others' points along, and a round of rest may be on no board.
    const isPlainSum = format !== "roundRobin" || (standings.length % 2 === 0 && standings.at(-1)?.rank !== null);
    standings.forEach((row: any, at: number) => {
      const above = standings[at - 1] ?? row;
      const isInOrder =
        format === "knockout" ? phase !== "finished" || lastWon(row) <= lastWon(above) : row.points <= above.points;
      const isBarred = removed.includes(row.playerId) || history.longHeld(`banned ${row.playerId}`);
      expect(!isBarred || row.rank === null, "Nobody has a place who is removed or banned", id, row.playerId);
      expect(
        (!isPlainSum || row.points === (points.get(row.playerId) ?? 0)) &&
          (row.rank === null || (above.rank !== null && isInOrder)),
        "Standings follow from the boards",
        id,
        row.playerId,
      );
      expect(
        !history.longHeld(`erased ${row.playerId}`) || row.name === "Former player",
        "An erased name is hidden",
        id,
        row.playerId,
      );
    });
  }
  for (const { tournamentId } of (await get("/tournaments")).tournaments) {
    expect(
      !history.read(`tournament:${tournamentId}`)?.options.private,
      "A private tournament is on no list",
      tournamentId,
    );
  }

  const { reports } = await get("/admin/reports?limit=100", ADMIN_TOKEN);
  for (const [fact, at] of reports.length < 100 ? history.facts : []) {
    const reason = /^reported (.*)/.exec(fact)?.[1];
    if (!reason || history.facts.has(`dealt with ${reason}`) || history.isOld(at, 80 * 86_400_000)) continue;
    expect(
      reports.some((report: any) => report.reason === reason),
      "A report waits for the moderators",
      reason,
    );
  }
}
