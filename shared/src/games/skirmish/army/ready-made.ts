import { UPGRADES } from "./catalogue.js";
import { MOST_UNITS } from "./limits.js";
import type { ArmyList } from "./list.js";
import { pointsOf } from "./muster.js";
import { RECIPES, type Recipe } from "./recipes.js";
import type { Side } from "./side.js";

/** The highest limit at which an army is its recipe's patrol. */
const PATROL_POINTS = 150;

/** A side's ready-made armies, each cut or grown to fit the limit. */
export function readyMadeArmies(side: Side, pointsLimit: number): ArmyList[] {
  return RECIPES.filter((recipe) => recipe.side === side).map((recipe) => fit(recipe, pointsLimit));
}

/** Goes round the recipe for as long as anything in it can be paid for, then spends the change on upgrades. */
function fit(recipe: Recipe, pointsLimit: number): ArmyList {
  const wanted = [...(pointsLimit <= PATROL_POINTS ? recipe.patrol : []), ...recipe.units, ...recipe.reserves];
  const units: ArmyList["units"] = [];
  let left = pointsLimit;
  for (let before = Infinity; left < before;) {
    before = left;
    for (const [id, ...upgrades] of wanted) {
      const points = pointsOf([{ id, upgrades }]);
      if (points > left || units.length === MOST_UNITS) continue;
      units.push({ id, upgrades });
      left -= points;
    }
  }
  const favourites = recipe.upgrades.flatMap((id) => UPGRADES.filter((upgrade) => upgrade.id === id));
  for (const { id, points } of [...favourites, ...UPGRADES]) {
    for (const { upgrades } of units) {
      if (points > left || upgrades.includes(id)) continue;
      upgrades.push(id);
      left -= points;
    }
  }
  return { name: recipe.name, units };
}
