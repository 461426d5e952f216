import { EnhancedUnit } from "./enhanced-unit.js";
import { Hero } from "./hero.js";
import { Monster } from "./monster.js";
import type { Side } from "./side.js";
import { type Traits, describeTraits } from "./traits.js";
import { Unit } from "./unit.js";

export const CLASSES = { unit: Unit, enhanced: EnhancedUnit, hero: Hero, monster: Monster };
export type UnitClass = keyof typeof CLASSES;

/** A unit as the catalogue writes it down. Only an enhanced unit may depart from its class's quality and defense. */
export type UnitEntry = {
  id: string;
  name: string;
  /** Null if both sides may buy it. */
  side: Side | null;
  /** A name in the game-icons set. */
  icon: string;
  points: number;
  health: number;
  dice: number;
  speed: number;
  range: number;
} & (
  | { class: "unit" }
  | { class: "enhanced"; quality: number; defense: number; traits: Traits }
  | { class: "hero" | "monster"; traits: Traits }
);

/** A new unit of the entry's class, with no upgrades. */
export function recruit(entry: UnitEntry): Unit {
  const { name, points, health, dice, speed, range } = entry;
  const unit = Object.assign(new CLASSES[entry.class](name, points), { health, dice, speed, range });
  if (entry.class === "enhanced") Object.assign(unit, { quality: entry.quality, defense: entry.defense });
  if (entry.class !== "unit") {
    Object.assign(unit, { traits: entry.traits, specialRule: describeTraits(entry.traits).join(" ") });
  }
  return unit;
}
