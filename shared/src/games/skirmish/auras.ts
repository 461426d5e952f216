import { AURA_RADIUS, type Aura } from "./army/traits.js";
import { distance } from "#shared/engine/core/place.js";
import type { Cell, Field, FieldUnit } from "./board.js";

/** What a unit gains from its side's Heroes. A Hero gains nothing from itself, and auras of one kind do not add up. */
export function auraOn(field: Field, unit: FieldUnit, aura: Aura, at: Cell = unit): number {
  let strongest = 0;
  for (const hero of field.units) {
    if (hero.class !== "hero" || hero.side !== unit.side || hero.health === 0 || hero.id === unit.id) continue;
    if (distance(hero, at) <= AURA_RADIUS) strongest = Math.max(strongest, hero.traits[aura] ?? 0);
  }
  return strongest;
}
