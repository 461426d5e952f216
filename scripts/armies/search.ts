import type { Random } from "#shared/engine/chance/random.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { readyMadeArmies } from "#shared/games/skirmish/army/ready-made.js";
import { SIDES, type Side, otherSide } from "#shared/games/skirmish/army/side.js";
import { Breeder } from "./breeder.js";
import { winRate } from "./play.js";

export interface SearchPlan {
  pointsLimit: number;
  generations: number;
  /** How many armies of a side live on after each generation. As many mutants join them. */
  survivors: number;
  /** How many matches each army plays in a generation. */
  matches: number;
}

interface Contender {
  army: ArmyList;
  wins: number;
  matches: number;
}

/** Every record starts with this many even matches, so that a lucky newcomer does not oust a proven army. */
const EVEN_MATCHES = 40;
const LEADING_RIVALS = 6;

function merit({ wins, matches }: Contender): number {
  return (wins + EVEN_MATCHES / 2) / (matches + EVEN_MATCHES);
}

/** The best first. Of armies with the same kinds of unit only the best stays, or one family would fill the list. */
function ranked(contenders: Contender[]): Contender[] {
  const families = new Map<string, Contender>();
  for (const contender of contenders.toSorted((one, other) => merit(other) - merit(one))) {
    const family = [...new Set(contender.army.units.map(({ id }) => id))].sort().join();
    if (!families.has(family)) families.set(family, contender);
  }
  return [...families.values()];
}

/**
 * Breeds both sides' armies against each other, and gives each side's survivors, the best first. Half of an army's
 * matches are against the ready-made armies, and half against the other side's best so far.
 */
export function searchArmies(plan: SearchPlan, random: Random): Record<Side, ArmyList[]> {
  const { pointsLimit, generations, survivors, matches } = plan;
  const living: Record<Side, Contender[]> = { hero: [], enemy: [] };
  const armiesOf = (side: Side): ArmyList[] => living[side].map(({ army }) => army);
  for (let generation = 0; generation < generations; generation++) {
    for (const side of SIDES) {
      const breeder = new Breeder(side, pointsLimit, random);
      const readyMade = readyMadeArmies(otherSide(side), pointsLimit);
      const rivals = [...readyMade, ...readyMade, ...armiesOf(otherSide(side)).slice(0, LEADING_RIVALS)];
      const born = generation === 0 ? breeder.founders() : armiesOf(side).map((army) => breeder.mutant(army));
      const contenders = [...living[side], ...born.map((army) => ({ army, wins: 0, matches: 0 }))];
      for (const contender of contenders) {
        contender.wins += matches * winRate(contender.army, side, rivals, matches, random);
        contender.matches += matches;
      }
      living[side] = ranked(contenders).slice(0, survivors);
    }
  }
  return { hero: armiesOf("hero"), enemy: armiesOf("enemy") };
}

/**
 * The army that does best against these rivals, found by dropping the worse half again and again. Its rate comes from
 * `matches` further matches, since those that picked it flatter it.
 */
export function bestAgainst(
  rivals: ArmyList[],
  armies: ArmyList[],
  side: Side,
  matches: number,
  random: Random,
): { army: ArmyList; rate: number } {
  let running = armies.map((army) => ({ army, score: 0 }));
  while (running.length > 1) {
    const each = rivals.length * Math.ceil(matches / 2 / running.length / rivals.length);
    for (const entry of running) entry.score += each * winRate(entry.army, side, rivals, each, random);
    running = running.sort((one, other) => other.score - one.score).slice(0, Math.ceil(running.length / 2));
  }
  const { army } = running[0]!;
  return { army, rate: winRate(army, side, rivals, matches, random) };
}
