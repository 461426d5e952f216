import { markOf } from "#shared/engine/protocol/accounts.js";
import type { TournamentStanding } from "#shared/engine/protocol/tournaments.js";
import { knockedOutIn } from "./pairing/knockout.js";
import { type Entrant, type TournamentRecord, losersOf, unclosedRound } from "./record.js";
import { countedBoards, pointsOf, scoresOf, winsOf } from "./tie-breaks.js";

/** The entrants, with what the latest round has done to them so far. */
export function entrantsNow(tournament: TournamentRecord): Entrant[] {
  const { format, entrants, rounds } = tournament;
  const boards = unclosedRound(tournament)?.boards;
  if (!boards) return entrants;
  if (format === "knockout") {
    const out = knockedOutIn(boards, entrants);
    return entrants.map((entrant, at) => (out.has(at) ? { ...entrant, isKnockedOut: true } : entrant));
  }
  const late = new Set(boards.filter(([, , , forfeit]) => forfeit === "late").flatMap(losersOf));
  return entrants.map((entrant, at) =>
    late.has(at) && entrant.backIn !== rounds.length ? { ...entrant, isAway: true } : entrant,
  );
}

/** It needs only the latest round. Points and wins follow each result, and the tie-breaks each whole round. */
export function standingsOf(tournament: TournamentRecord): TournamentStanding[] {
  const { format, entrants, rounds, tallies, removed, placesStand } = tournament;
  const boards = unclosedRound(tournament)?.isOpen ? countedBoards(tournament, rounds.length - 1) : [];
  const latest = scoresOf(entrants.length, boards, (at) => tallies?.[at]?.[4] === null);
  const rows = entrantsNow(tournament).map((entrant, at) => {
    const { playerId, name, hasLeft = false, isBanned, isAway, isKnockedOut, seed } = entrant;
    const [before, buchholz, sonnebornBerger, wins, place] = tallies?.[at] ?? [0, 0, 0, 0, entrants.length];
    const points = before + pointsOf(latest[at] ?? []);
    const row: TournamentStanding = {
      ...{ rank: null, playerId, name, ...markOf(entrant), points, buchholz, sonnebornBerger },
      ...{ wins: wins + winsOf(latest[at] ?? []), hasLeft, isAway: hasLeft ? undefined : isAway, seed, isKnockedOut },
    };
    const isUnranked = place === null || (!placesStand && (isBanned || removed.includes(playerId)));
    const order = [
      Number(isUnranked === true),
      format === "knockout" ? Number(isKnockedOut === true) : -points,
      place ?? 0,
    ];
    return { row, order, isUnranked };
  });
  const compare = (one: { order: number[] }, other: { order: number[] }): number =>
    one.order.map((value, at) => value - (other.order[at] as number)).find((gap) => gap !== 0) ?? 0;
  rows.sort((one, other) => compare(one, other) || (one.row.seed ?? 0) - (other.row.seed ?? 0));
  rows.forEach((one, at) => {
    const above = rows[at - 1];
    if (!one.isUnranked) one.row.rank = above && compare(above, one) === 0 ? above.row.rank : at + 1;
  });
  return rows.map(({ row }) => row);
}
