import { UPGRADES } from "./catalogue.js";
import { MOST_UNITS } from "./limits.js";
import type { ArmyList } from "./list.js";
import { pointsOf } from "./muster.js";
import type { Side } from "./side.js";

interface Recipe {
  name: string;
  side: Side;
  /** What to buy, the most wanted first: a unit's id, then those of its upgrades. */
  units: [string, ...string[]][];
}

const RECIPES: readonly Recipe[] = [
  {
    name: "Shield Wall",
    side: "hero",
    units: [
      ["captain", "keen-blade"],
      ["pikeman"],
      ["archer"],
      ["militia", "banner"],
      ["pikeman", "spiked-armor"],
      ["archer", "long-reach"],
      ["militia"],
    ],
  },
  {
    name: "Dawn Riders",
    side: "hero",
    units: [
      ["knight", "shield"],
      ["griffin", "keen-blade"],
      ["scout", "banner"],
      ["knight", "warhammer"],
      ["scout"],
      ["ranger"],
    ],
  },
  {
    name: "Greenwood Watch",
    side: "hero",
    units: [["treant"], ["ranger"], ["militia"], ["priestess"], ["ranger"], ["militia"], ["scout"]],
  },
  {
    name: "Howling Horde",
    side: "enemy",
    units: [["warlord"], ["orc", "warhammer"], ["goblin"], ["wolf"], ["troll"], ["orc"], ["goblin"]],
  },
  {
    name: "Night Court",
    side: "enemy",
    units: [
      ["vampire", "shield"],
      ["lich"],
      ["skeleton", "banner"],
      ["wraith", "elixir"],
      ["vampire"],
      ["skeleton", "elixir"],
    ],
  },
  {
    name: "Dragon Cult",
    side: "enemy",
    units: [["dragon"], ["warlock"], ["goblin"], ["skeleton"], ["wraith"], ["skeleton"], ["wolf"]],
  },
];

/** A side's ready-made armies, each cut or grown to fit the limit. */
export function readyMadeArmies(side: Side, pointsLimit: number): ArmyList[] {
  return RECIPES.filter((recipe) => recipe.side === side).map((recipe) => fit(recipe, pointsLimit));
}

/** Goes round the recipe for as long as anything in it can be paid for, then spends the change on upgrades. */
function fit(recipe: Recipe, pointsLimit: number): ArmyList {
  const units: ArmyList["units"] = [];
  let left = pointsLimit;
  for (let before = Infinity; left < before;) {
    before = left;
    for (const [id, ...upgrades] of recipe.units) {
      const points = pointsOf([{ id, upgrades }]);
      if (points > left || units.length === MOST_UNITS) continue;
      units.push({ id, upgrades });
      left -= points;
    }
  }
  for (const { id, points } of UPGRADES) {
    for (const { upgrades } of units) {
      if (points > left || upgrades.includes(id)) continue;
      upgrades.push(id);
      left -= points;
    }
  }
  return { name: recipe.name, units };
}
