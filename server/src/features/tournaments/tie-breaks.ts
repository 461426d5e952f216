// Points, tie-breaks and places. They are worked out from the boards each time, so that no result can be added twice.
import { Results, type RoundResults, Tiebreaker, TournamentType, UnplayedRoundsAdjustment } from "tiebreak";
import { knockedOutIn } from "./pairing/knockout.js";
import { scheduleOf } from "./pairing/round-robin.js";
import { type Board, POINTS, type Tally, type TournamentRecord, losersOf, totalRoundsOf } from "./record.js";

/** What one board gave an entrant. A bye has no opponent. */
type Scored = { opponent: number | null; points: number; isPlayed: boolean };

/** The higher, the better, and the earlier, the weightier. */
type Merits = number[];

/**
 * The boards of a round, counted from 0, as they count. In a round robin, a bye for want of an opponent is their forfeit,
 * and the round of rest is worth its point to everyone.
 */
export function countedBoards({ format, entrants, rounds }: TournamentRecord, round: number): Board[] {
  const boards = rounds[round]?.boards ?? [];
  if (format !== "roundRobin") return boards;
  const matches = boards.filter(([, second]) => second !== null);
  if (2 * matches.length === entrants.length) return matches;
  const playing = new Set(matches.flatMap((board) => board.slice(0, 2)));
  const byes = new Set(boards.map(([first]) => first));
  const unplayed = scheduleOf(entrants.length, round).flatMap(([first = 0, second]): Board[] => {
    if (playing.has(first)) return [];
    if (second === undefined) return [[first, null, "bye"]];
    return [[first, second, byes.has(first) ? "first" : byes.has(second) ? "second" : "void", true]];
  });
  return [...matches, ...unplayed];
}

/** By entrant. A board counts for neither player if one of them is struck from the table. */
export function scoresOf(entrants: number, boards: Board[], isStruck: (entrant: number) => boolean): Scored[][] {
  const scores = Array.from({ length: entrants }, (): Scored[] => []);
  for (const board of boards) {
    const [first, second, result] = board;
    if (result === null || isStruck(first) || isStruck(second ?? first)) continue;
    const [one = 0, other = 0] = POINTS[result];
    scores[first]?.push({ opponent: second, points: one, isPlayed: isPlayed(board) });
    if (second !== null) scores[second]?.push({ opponent: first, points: other, isPlayed: isPlayed(board) });
  }
  return scores;
}

/** A match that was forfeited in play, as on time, was played. */
function isPlayed([, second, result, forfeit = "inPlay"]: Board): boolean {
  return second !== null && result !== "void" && forfeit === "inPlay";
}

export function pointsOf(scores: Scored[]): number {
  return scores.reduce((sum, { points }) => sum + points, 0);
}

export function winsOf(scores: Scored[]): number {
  return scores.filter(({ opponent, points }) => opponent !== null && points === 1).length;
}

/** It needs every round, and each with all its results. */
export function talliesOf(tournament: TournamentRecord): Tally[] {
  const { format, entrants, rounds } = tournament;
  const boards = ([] as Board[]).concat(...rounds.map((_, round) => countedBoards(tournament, round)));
  const struck = format === "roundRobin" ? struckFrom(tournament, boards) : [];
  const scores = scoresOf(entrants.length, boards, (at) => struck[at] === true);
  const points = scores.map(pointsOf);
  const tieBreaks =
    format === "swiss" ? swissTieBreaks(tournament, scores) : scores.map((own) => plainTieBreaks(own, points));
  const rows = scores.map((own, at) => [pointsOf(own), ...(tieBreaks[at] as [number, number]), winsOf(own)] as const);
  const outIn = format === "knockout" ? rounds.map((round) => knockedOutIn(round.boards, entrants)) : [];
  const ranked = [...entrants.keys()].filter((at) => format === "roundRobin" && !struck[at]);
  const encounters = levelsOf(ranked, (at) => points[at] as number).flatMap((tied) => byDirectEncounter(tied, scores));
  const merits = rows.map(([total, buchholz, sonnebornBerger, wins], at): Merits => {
    if (format === "swiss") return [total, buchholz, sonnebornBerger, wins];
    if (format === "knockout") return [outIn.filter((out) => !out.has(at)).length];
    return [total, encounters.findIndex((level) => level.includes(at)), sonnebornBerger, wins];
  });
  return rows.map((row, at) => {
    const above = merits.filter((theirs) => isAbove(theirs, merits[at] as Merits));
    return [...row, struck[at] ? null : above.length + 1];
  });
}

function isAbove(one: Merits, other: Merits): boolean {
  return (one.map((merit, at) => merit - (other[at] as number)).find((lead) => lead !== 0) ?? 0) > 0;
}

/** Buchholz and Sonneborn-Berger, with FIDE's allowances for unplayed rounds. */
function swissTieBreaks({ rounds }: TournamentRecord, scores: Scored[][]): [number, number][] {
  const results = rounds.map(({ boards }): RoundResults => ({
    pairingAllocatedByes: boards.flatMap(([first, second]) => (second === null ? first : [])),
    pairings: boards.flatMap((board) => {
      const [white, black, result] = board;
      if (black === null || result === null) return [];
      const [scoreWhite = 0, scoreBlack = 0] = POINTS[result];
      return { white, black, scoreWhite, scoreBlack, forfeited: !isPlayed(board) };
    }),
  }));
  const fide = new Tiebreaker(new Results(TournamentType.SWISS, results), UnplayedRoundsAdjustment.FIDE_2023);
  const adjusted = scores.map((_, at) => fide.adjustedScore(at, rounds.length));
  return scores.map((own, at) => {
    // The library's build lacks Sonneborn-Berger, which weighs the same opponents' scores as its Buchholz adds.
    const worth = ({ opponent, isPlayed }: Scored): number =>
      isPlayed ? (adjusted[opponent as number] as number) : pointsOf(own);
    return [fide.buchholz(at, rounds.length), own.reduce((sum, scored) => sum + scored.points * worth(scored), 0)];
  });
}

/** The same where the pairings are fixed, and a forfeit counts like any match. The library has only the Swiss. */
function plainTieBreaks(own: Scored[], points: number[]): [number, number] {
  const theirs = ({ opponent }: Scored): number => (opponent === null ? 0 : (points[opponent] as number));
  return [own.reduce((sum, one) => sum + theirs(one), 0), own.reduce((sum, one) => sum + theirs(one) * one.points, 0)];
}

/** Those with the same points together, the fewest first. */
function levelsOf(entrants: number[], pointsFor: (entrant: number) => number): number[][] {
  const points = entrants.map(pointsFor);
  return [...new Set(points)]
    .sort((one, other) => one - other)
    .map((level) => entrants.filter((_, at) => points[at] === level));
}

/** Parts those who are tied by their matches with each other, if all have met, and then likewise any who are still level. */
function byDirectEncounter(tied: number[], scores: Scored[][]): number[][] {
  const group = new Set<number | null>(tied);
  const among = (entrant: number): Scored[] => scores[entrant]?.filter(({ opponent }) => group.has(opponent)) ?? [];
  if (tied.some((entrant) => among(entrant).length < tied.length - 1)) return [tied];
  const levels = levelsOf(tied, (entrant) => pointsOf(among(entrant)));
  return levels.length === 1 ? levels : levels.flatMap((level) => byDirectEncounter(level, scores));
}

/** By entrant: whether they miss more than half of their round robin. Whoever has left misses all that is to come. */
function struckFrom(tournament: TournamentRecord, boards: Board[]): boolean[] {
  const { entrants, rounds } = tournament;
  const total = totalRoundsOf(tournament);
  const forfeited = boards.filter((board) => board[3] && !isPlayed(board)).flatMap(losersOf);
  return entrants.map(({ hasLeft }, at) => {
    // In an odd field, each rests in the round of their own number.
    const matchesFrom = (round: number): number =>
      total - round - Number(entrants.length % 2 === 1 && at >= round && at < total);
    const missed = forfeited.filter((loser) => loser === at).length + (hasLeft ? matchesFrom(rounds.length) : 0);
    return 2 * missed > matchesFrom(0);
  });
}
