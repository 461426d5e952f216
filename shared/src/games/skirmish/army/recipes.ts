import type { Side } from "./side.js";

/** A unit's id, then those of its upgrades. */
type Purchase = [string, ...string[]];

/** A ready-made army at any points limit. Each list has the most wanted first. */
export interface Recipe {
  name: string;
  side: Side;
  /** The army at the usual limit. */
  units: Purchase[];
  /** Bought first at a small limit, where a leader would have nobody to lead. */
  patrol: Purchase[];
  /** Bought after `units`, at a larger limit. */
  reserves: Purchase[];
  /** What the change is spent on first. */
  upgrades: string[];
}

export const RECIPES: readonly Recipe[] = [
  {
    name: "Shield Wall",
    side: "hero",
    units: [
      ["captain", "keen-blade"],
      ["pikeman"],
      ["archer"],
      ["militia", "banner"],
      ["pikeman"],
      ["archer"],
      ["militia"],
      ["militia"],
    ],
    patrol: [["pikeman"], ["archer"], ["militia"]],
    reserves: [],
    upgrades: ["shield"],
  },
  {
    name: "Dawn Riders",
    side: "hero",
    units: [["knight"], ["griffin", "keen-blade"], ["scout", "banner"], ["knight", "warhammer"], ["scout"], ["ranger"]],
    patrol: [["knight"], ["knight"]],
    reserves: [],
    upgrades: ["war-horn"],
  },
  {
    name: "Greenwood Watch",
    side: "hero",
    units: [["treant"], ["ranger"], ["militia"], ["priestess"], ["ranger"], ["militia"], ["scout"]],
    patrol: [["ranger"], ["militia"], ["scout"]],
    reserves: [],
    upgrades: ["elixir"],
  },
  {
    name: "Howling Horde",
    side: "enemy",
    units: [["warlord"], ["orc", "warhammer"], ["goblin"], ["wolf"], ["troll"], ["orc"], ["goblin"]],
    patrol: [["orc"], ["goblin"], ["wolf"]],
    reserves: [],
    upgrades: ["twin-axes"],
  },
  {
    name: "Night Court",
    side: "enemy",
    units: [["vampire"], ["lich"], ["skeleton", "banner"], ["wraith"], ["vampire"], ["skeleton"], ["skeleton"]],
    patrol: [["wraith"], ["skeleton"], ["skeleton"]],
    reserves: [],
    upgrades: ["keen-blade"],
  },
  {
    name: "Dragon Cult",
    side: "enemy",
    units: [["dragon"], ["warlock"], ["goblin"], ["skeleton"], ["wraith"], ["skeleton"], ["wolf"]],
    patrol: [["warlock"], ["skeleton"], ["skeleton"]],
    reserves: [],
    upgrades: ["spellbook"],
  },
];
