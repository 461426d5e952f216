import { type Bonus, type Profile, describeBonus } from "./profile.js";
import type { Side } from "./side.js";
import { describeTraits } from "./traits.js";
import { type UnitClass, type UnitEntry, recruit } from "./unit-entry.js";

// prettier-ignore
const UNIT_ENTRIES: readonly (UnitEntry & { side: Side })[] = [
  { id: "militia", name: "Militia", side: "hero", class: "unit", icon: "pitchfork", points: 29,
    health: 5, dice: 7, speed: 2, range: 1 },
  { id: "archer", name: "Archer", side: "hero", class: "unit", icon: "bowman", points: 33,
    health: 4, dice: 6, speed: 2, range: 4 },
  { id: "scout", name: "Scout", side: "hero", class: "unit", icon: "hooded-figure", points: 28,
    health: 4, dice: 5, speed: 3, range: 2 },
  { id: "pikeman", name: "Pikeman", side: "hero", class: "enhanced", icon: "pikeman", points: 35,
    health: 5, dice: 5, speed: 2, range: 1, quality: 3, defense: 3, traits: { riposte: 1 } },
  { id: "ranger", name: "Ranger", side: "hero", class: "enhanced", icon: "woman-elf-face", points: 40,
    health: 5, dice: 5, speed: 3, range: 4, quality: 3, defense: 2, traits: { steady: 2 } },
  { id: "knight", name: "Knight", side: "hero", class: "enhanced", icon: "mounted-knight", points: 47,
    health: 5, dice: 5, speed: 4, range: 1, quality: 3, defense: 4, traits: { charge: 3 } },
  { id: "wizard", name: "Wizard", side: "hero", class: "enhanced", icon: "wizard-face", points: 42,
    health: 5, dice: 3, speed: 2, range: 1, quality: 2, defense: 2, traits: { caster: 1 } },
  { id: "captain", name: "Captain", side: "hero", class: "hero", icon: "visored-helm", points: 53,
    health: 7, dice: 5, speed: 2, range: 1, traits: { inspire: 1 } },
  { id: "priestess", name: "Priestess", side: "hero", class: "hero", icon: "nun-face", points: 59,
    health: 5, dice: 2, speed: 2, range: 1, traits: { mend: 1, caster: 1 } },
  { id: "griffin", name: "Griffin", side: "hero", class: "monster", icon: "griffin-symbol", points: 60,
    health: 8, dice: 6, speed: 4, range: 1, traits: { flying: 1 } },
  { id: "treant", name: "Treant", side: "hero", class: "monster", icon: "tree-face", points: 67,
    health: 10, dice: 6, speed: 2, range: 1, traits: { banner: 1 } },
  { id: "skeleton", name: "Skeleton", side: "enemy", class: "unit", icon: "skeleton", points: 29,
    health: 5, dice: 7, speed: 2, range: 1 },
  { id: "goblin", name: "Goblin", side: "enemy", class: "unit", icon: "goblin-head", points: 31,
    health: 4, dice: 6, speed: 2, range: 3 },
  { id: "wolf", name: "Wolf", side: "enemy", class: "unit", icon: "wolf-head", points: 31,
    health: 4, dice: 7, speed: 4, range: 1 },
  { id: "orc", name: "Orc", side: "enemy", class: "enhanced", icon: "orc-head", points: 35,
    health: 6, dice: 6, speed: 2, range: 1, quality: 3, defense: 2, traits: { slayer: 3 } },
  { id: "wraith", name: "Wraith", side: "enemy", class: "enhanced", icon: "spectre", points: 45,
    health: 4, dice: 5, speed: 3, range: 1, quality: 3, defense: 5, traits: { flying: 1, piercing: 2 } },
  { id: "vampire", name: "Vampire", side: "enemy", class: "enhanced", icon: "vampire-dracula", points: 45,
    health: 6, dice: 5, speed: 3, range: 1, quality: 4, defense: 3, traits: { drain: 1 } },
  { id: "warlock", name: "Warlock", side: "enemy", class: "enhanced", icon: "warlock-hood", points: 42,
    health: 5, dice: 3, speed: 2, range: 1, quality: 2, defense: 2, traits: { caster: 1 } },
  { id: "warlord", name: "Warlord", side: "enemy", class: "hero", icon: "overlord-helm", points: 57,
    health: 7, dice: 5, speed: 2, range: 1, traits: { fury: 3 } },
  { id: "lich", name: "Lich", side: "enemy", class: "hero", icon: "crowned-skull", points: 55,
    health: 5, dice: 2, speed: 2, range: 1, traits: { ward: 1, caster: 1 } },
  { id: "troll", name: "Troll", side: "enemy", class: "monster", icon: "troll", points: 63,
    health: 8, dice: 7, speed: 2, range: 1, traits: { regenerate: 2 } },
  { id: "dragon", name: "Dragon", side: "enemy", class: "monster", icon: "dragon-head", points: 80,
    health: 10, dice: 6, speed: 3, range: 2, traits: { blast: 1, dread: 1 } },
];

const UPGRADE_ENTRIES: readonly Omit<CatalogueUpgrade, "description">[] = [
  { id: "keen-blade", name: "Keen Blade", icon: "broadsword", points: 6, bonus: { quality: 1 } },
  { id: "shield", name: "Shield", icon: "round-shield", points: 7, bonus: { defense: 1 } },
  { id: "elixir", name: "Elixir", icon: "health-potion", points: 9, bonus: { health: 2 } },
  { id: "twin-axes", name: "Twin Axes", icon: "battle-axe", points: 6, bonus: { dice: 2 } },
  { id: "swift-boots", name: "Swift Boots", icon: "leather-boot", points: 6, bonus: { speed: 1 } },
  { id: "long-reach", name: "Long Reach", icon: "thrown-spear", points: 8, bonus: { range: 1 } },
  { id: "warhammer", name: "Warhammer", icon: "warhammer", points: 6, bonus: { traits: { piercing: 1 } } },
  { id: "war-horn", name: "War Horn", icon: "hunting-horn", points: 6, bonus: { traits: { charge: 2 } } },
  { id: "silver-stake", name: "Silver Stake", icon: "stake-hammer", points: 5, bonus: { traits: { slayer: 3 } } },
  { id: "spiked-armor", name: "Spiked Armor", icon: "spiked-armor", points: 7, bonus: { traits: { riposte: 1 } } },
  { id: "healing-charm", name: "Healing Charm", icon: "heart-plus", points: 7, bonus: { traits: { regenerate: 1 } } },
  { id: "banner", name: "Banner", icon: "vertical-banner", points: 9, bonus: { traits: { banner: 1 } } },
  { id: "wings", name: "Wings", icon: "feathered-wing", points: 8, bonus: { speed: 1, traits: { flying: 1 } } },
  { id: "spellbook", name: "Spellbook", icon: "spell-book", points: 11, bonus: { traits: { caster: 1 } } },
];

/** A unit on sale, before upgrades. */
export interface CatalogueUnit<Sides extends Side | null = Side> extends Profile {
  id: string;
  name: string;
  /** A host's unit that both sides may buy has null. */
  side: Sides;
  class: UnitClass;
  icon: string;
  points: number;
  specialRule: string | null;
}

/** An upgrade on sale. Any unit of either side can take it. */
export interface CatalogueUpgrade {
  id: string;
  name: string;
  icon: string;
  points: number;
  bonus: Bonus;
  description: string;
}

/** Every unit on sale, as plain JSON. */
export const UNITS: readonly CatalogueUnit[] = UNIT_ENTRIES.map((entry) => {
  const { id, name, side, icon, points } = entry;
  const profile = recruit(entry).getProfile();
  const specialRule = describeTraits(profile.traits).join(" ") || null;
  return { id, name, side, class: entry.class, icon, points, ...profile, specialRule };
});

/** Every upgrade on sale, as plain JSON. */
export const UPGRADES: readonly CatalogueUpgrade[] = UPGRADE_ENTRIES.map((entry) => {
  return { ...entry, description: describeBonus(entry.bonus) };
});

/** All that is on sale in one game, as `GET /api/catalogue` gives it. */
export interface Catalogue {
  units: readonly CatalogueUnit<Side | null>[];
  upgrades: readonly CatalogueUpgrade[];
}

export type UnitOnSale = Catalogue["units"][number];

export const CATALOGUE: Catalogue = { units: UNITS, upgrades: UPGRADES };

export function fightsFor(unit: UnitOnSale, side: Side): boolean {
  return (unit.side ?? side) === side;
}

export function findUnit(id: string, { units } = CATALOGUE): UnitOnSale | undefined {
  return units.find((unit) => unit.id === id);
}

export function findUpgrade(id: string, { upgrades } = CATALOGUE): CatalogueUpgrade | undefined {
  return upgrades.find((upgrade) => upgrade.id === id);
}
