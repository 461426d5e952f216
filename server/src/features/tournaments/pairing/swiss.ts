import type { Random } from "#shared/engine/chance/random.js";
import {
  type Board,
  type Entrant,
  POINTS,
  type TournamentRecord,
  isToBePaired,
  totalRoundsOf,
} from "#server/features/tournaments/record.js";
import { type Pair, cheapestPairs } from "./matching.js";

/** What a pairing is charged for. A repeat outweighs all the rest of a round together. */
const COST = { repeat: 1e10, lopsidedSides: 1e7, halfPointSquared: 1000, sameSideDue: 300 };
/** From this `sideDue` on, the other side would leave an entrant three ahead on it. */
const OVERDUE = 5;
/** Matching everyone against everyone takes long in a large field, and near neighbours nearly always do. */
const NEIGHBOURS = 24;
const LOOK_AHEAD = { mostEntrants: 16, pairings: 40, futures: 4 };

/** All that an entrant has done so far. */
interface Card {
  points: number;
  byes: number;
  /** Oldest first. */
  matches: { opponent: number; isFirst: boolean }[];
}

/** An entrant, or with no `at` the stand-in whose opponent gets the bye. */
interface Seed extends Card {
  at: number | null;
  /** Above 0 if they should have the first side, and below 0 if the second. The further from 0, the more so. */
  sideDue: number;
}

/** The next round: like scores meet, with no opponent or bye repeated while that can be avoided. */
export function pairSwiss(tournament: TournamentRecord, random: Random): Board[] {
  const playing = cardsOf(tournament).flatMap((card, at): Seed[] =>
    isToBePaired(tournament.entrants[at] as Entrant) ? [{ ...card, at, sideDue: sideDueOf(card) }] : [],
  );
  const seeds = random.shuffled(playing).sort((one, other) => other.points - one.points);
  if (seeds.length % 2 === 1) seeds.push({ at: null, points: 0, byes: 0, matches: [], sideDue: 0 });
  const roundsAfter = totalRoundsOf(tournament) - tournament.rounds.length - 1;
  return choosePairs(seeds, roundsAfter, random)
    .map(([one, other]) => boardOf(seeds[one] as Seed, seeds[other] as Seed, random))
    .sort((one, other) => Number(one[1] === null) - Number(other[1] === null));
}

function cardsOf({ entrants, rounds }: TournamentRecord): Card[] {
  const cards = entrants.map((): Card => ({ points: 0, byes: 0, matches: [] }));
  const enter = (entrant: number, opponent: number | null, isFirst: boolean, scored = 0): void => {
    const card = cards[entrant] as Card;
    card.points += scored;
    if (opponent === null) card.byes++;
    else card.matches.push({ opponent, isFirst });
  };
  for (const [first, second, result] of rounds.flatMap(({ boards }) => boards)) {
    const points = result === null ? [] : POINTS[result];
    enter(first, second, true, points[0]);
    if (second !== null) enter(second, first, false, points[1]);
  }
  return cards;
}

function choosePairs(seeds: Seed[], roundsAfter: number, random: Random): Pair[] {
  const { length } = seeds;
  const repeats = (one: number, other: number): number => timesMet(seeds[one] as Seed, seeds[other] as Seed);
  const cost = (one: number, other: number): number =>
    COST.repeat * repeats(one, other) + unevenness(seeds[one] as Seed, seeds[other] as Seed) + other - one;
  const isFresh = (pairs: Pair[]): boolean => pairs.every((pair) => repeats(...pair) === 0);

  const best = cheapestPairs(length, cost, NEIGHBOURS);
  if (!isFresh(best)) return cheapestPairs(length, cost);
  if (length > LOOK_AHEAD.mostEntrants) return best;
  // In a small field the best round can leave no way to pair a later one. Ever less even rounds are then tried.
  for (let tries = 0; tries < LOOK_AHEAD.pairings; tries++) {
    const blur = tries ** 3 * COST.halfPointSquared;
    const pairs = tries === 0 ? best : cheapestPairs(length, (...pair) => cost(...pair) + random.below(blur));
    if (canGoOn(pairs, repeats, roundsAfter, random)) return pairs;
  }
  return best;
}

/** Whether a few random futures find one in which nothing is repeated before everyone has met everyone. */
function canGoOn(pairs: Pair[], repeats: (...pair: Pair) => number, roundsAfter: number, random: Random): boolean {
  const count = pairs.length * 2;
  const everyone = [...Array(count).keys()];
  const unmet = everyone.map((one) => everyone.filter((other) => other !== one && repeats(one, other) === 0).length);
  const rounds = Math.min(roundsAfter, Math.min(...unmet) - 1);
  return Array.from({ length: LOOK_AHEAD.futures }).some(() => {
    const used = new Set(pairs.map(String));
    const isSpent = (...pair: Pair): boolean => used.has(String(pair)) || repeats(...pair) > 0;
    for (let round = 0; round < rounds; round++) {
      const next = cheapestPairs(count, (...pair) => (isSpent(...pair) ? COST.repeat : random.below(1000)));
      if (next.some((pair) => isSpent(...pair))) return false;
      for (const pair of next) used.add(String(pair));
    }
    return true;
  });
}

function timesMet(one: Seed, other: Seed): number {
  if (one.at === null || other.at === null) return one.byes + other.byes;
  return one.matches.filter(({ opponent }) => opponent === other.at).length;
}

/** The stand-in has no points, so the bye goes to the foot of the table. */
function unevenness(one: Seed, other: Seed): number {
  const clash = one.sideDue * other.sideDue > 0 ? Math.min(Math.abs(one.sideDue), Math.abs(other.sideDue)) : 0;
  const sides = clash >= OVERDUE ? COST.lopsidedSides : clash * COST.sameSideDue;
  return sides + COST.halfPointSquared * (2 * (one.points - other.points)) ** 2;
}

/** First the side that they have had less often, and then the one that they did not have last. */
function sideDueOf({ matches }: Card): number {
  const signs = matches.map(({ isFirst }): number => (isFirst ? -1 : 1));
  return 3 * signs.reduce((sum, sign) => sum + sign, 0) + (signs.at(-1) ?? 0);
}

function boardOf(one: Seed, other: Seed, random: Random): Board {
  const at = one.at as number;
  if (other.at === null) return [at, null, "bye"];
  const isFirst = one.sideDue === other.sideDue ? random.below(2) === 0 : one.sideDue > other.sideDue;
  return isFirst ? [at, other.at, null] : [other.at, at, null];
}
