import type { Random } from "#shared/engine/chance/random.js";
import { duelGame } from "#shared/games/duel/game.js";
import { DIFFICULTIES } from "#shared/games/mansion/board.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { UNITS } from "#shared/games/skirmish/army/catalogue.js";
import { MOST_UNITS, POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { skirmishGame } from "#shared/games/skirmish/game.js";
import type { Setting } from "./self-play.js";

function seats(side: string, count: number): string[] {
  return Array.from({ length: count }, () => side);
}

/** A whole number in a range, with each doubling as likely as the next. */
function between(random: Random, least: number, most: number): number {
  return Math.round(least * (most / least) ** random.fraction());
}

export function duel({ heroes = 1, enemies = 1, neutrals = 0, health = 100, rules = "standard" } = {}): Setting {
  const sides = [...seats("hero", heroes), ...seats("enemy", enemies), ...seats("neutral", neutrals)];
  return { game: duelGame, options: { heroes, enemies, neutrals, health, rules }, sides };
}

export function duelAtAnyHealth(random: Random): Setting {
  return duel({ health: random.below(8) === 0 ? between(random, 500, 1_000_000) : between(random, 5, 500) });
}

/** Mostly even sides, as people play them. */
export function duelOfAnyTeams(random: Random, rules = "standard"): Setting {
  const heroes = 1 + random.below(4);
  const enemies = random.below(3) === 0 ? 1 + random.below(4) : heroes;
  const neutrals = random.below(3) === 0 ? 1 + random.below(2) : 0;
  return duel({ heroes, enemies, neutrals, rules, health: random.below(2) === 0 ? 100 : between(random, 10, 500) });
}

export function skirmish(options = {}): Setting {
  return { game: skirmishGame, options, sides: ["hero", "enemy"] };
}

export function skirmishAtAnyLimit(random: Random): Setting {
  return skirmish({ pointsLimit: between(random, 50, 1000) });
}

/** Units picked by lot, for as long as they fit a budget of at least two thirds of the limit. */
function anyArmy(random: Random, side: string): ArmyList {
  const units: ArmyList["units"] = [];
  let budget = POINTS_LIMIT.usual * (1 - random.fraction() ** 3 / 3);
  while (units.length < MOST_UNITS) {
    const affordable = UNITS.filter((unit) => unit.side === side && unit.points <= budget);
    if (affordable.length === 0) break;
    const { id, points } = random.pick(affordable);
    units.push({ id, upgrades: [] });
    budget -= points;
  }
  return { name: "By lot", units };
}

export function skirmishOfAnyArmies(random: Random): Setting {
  const setting = skirmish();
  return { ...setting, loadouts: setting.sides.map((side) => anyArmy(random, side)) };
}

export function mansion(options = {}, explorers = 1): Setting {
  return { game: mansionGame, options, sides: seats("explorer", explorers) };
}

export function anyMansion(random: Random): Setting {
  const options = {
    rules: random.below(5) === 0 ? "classic" : "standard",
    difficulty: random.pick(DIFFICULTIES),
    size: random.below(3) === 0 ? between(random, 3, 25) : undefined,
    courage: random.below(2) === 0 ? between(random, 10, 400) : undefined,
  };
  return mansion(options, between(random, 1, random.below(2) === 0 ? 1 : 8));
}
