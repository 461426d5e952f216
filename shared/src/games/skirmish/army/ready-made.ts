import { CATALOGUE, type Catalogue, fightsFor, findUnit, findUpgrade } from "./catalogue.js";
import { MOST_UNITS, POINTS_LIMIT } from "./limits.js";
import type { ArmyList } from "./list.js";
import { pointsOf } from "./muster.js";
import { RECIPES, type Recipe } from "./recipes.js";
import type { Side } from "./side.js";

/** The highest limit at which an army is its recipe's patrol. */
const PATROL_POINTS = 150;

/** A side's ready-made armies, each cut or grown to fit the limit. */
export function readyMadeArmies(side: Side, pointsLimit: number, catalogue = CATALOGUE): ArmyList[] {
  const ownUnits = catalogue.units.filter((unit) => !findUnit(unit.id) && fightsFor(unit, side));
  const ownUpgrades = catalogue.upgrades.filter(({ id }) => !findUpgrade(id));
  return RECIPES.filter((recipe) => recipe.side === side).map((recipe, at, { length }) => {
    const first = firstOf(ownUnits, at / length, pointsLimit, 1 / 2);
    const units = first.map(({ id }) => ({ id, upgrades: [] }));
    const gifts = firstOf(ownUpgrades, at / length, pointsLimit - (priceOf(first) || POINTS_LIMIT.least), 1 / 8);
    const army = fit(recipe, units, pointsLimit - priceOf(gifts), catalogue);
    gifts.forEach(({ id }, index) => army.units[index % army.units.length]?.upgrades.push(id));
    return army;
  });
}

function priceOf(wares: readonly { points: number }[]): number {
  return wares.reduce((sum, { points }) => sum + points, 0);
}

/** Some of a host's own wares: one if `points` pay for it, and more within a `share` of them. Each army has its `start`. */
function firstOf<Ware extends { points: number }>(wares: Ware[], start: number, points: number, share: number): Ware[] {
  const from = Math.floor(start * wares.length);
  const bought: Ware[] = [];
  for (const ware of [...wares.slice(from), ...wares.slice(0, from)]) {
    const most = bought.length === 0 ? points : points * share;
    if (bought.length < MOST_UNITS / 2 && priceOf([...bought, ware]) <= most) bought.push(ware);
  }
  return bought;
}

/** Goes round the recipe for as long as anything in it can be paid for, then spends the change on upgrades. */
function fit(recipe: Recipe, units: ArmyList["units"], pointsLimit: number, catalogue: Catalogue): ArmyList {
  const wanted = [...(pointsLimit <= PATROL_POINTS ? recipe.patrol : []), ...recipe.units, ...recipe.reserves];
  let left = pointsLimit - pointsOf(units, catalogue);
  for (let before = Infinity; left < before;) {
    before = left;
    for (const [id, ...upgrades] of wanted) {
      const points = pointsOf([{ id, upgrades }]);
      if (points > left || units.length === MOST_UNITS) continue;
      units.push({ id, upgrades });
      left -= points;
    }
  }
  const favourites = recipe.upgrades.flatMap((id) => findUpgrade(id) ?? []);
  for (const { id, points } of [...favourites, ...CATALOGUE.upgrades]) {
    for (const { upgrades } of units) {
      if (points > left || upgrades.includes(id)) continue;
      upgrades.push(id);
      left -= points;
    }
  }
  return { name: recipe.name, units };
}
