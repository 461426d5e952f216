import type { Side } from "./army/side.js";
import { distance } from "#shared/engine/core/place.js";
import type { Cell, Field, FieldUnit } from "./board.js";

/** Whether a unit on this cell would count at the beacon: on it, or next to it. */
export function isAtBeacon(cell: Cell, beacon: Cell): boolean {
  return distance(cell, beacon) <= 1;
}

/** How many units this one counts as. */
export function weightOf(unit: FieldUnit): number {
  return 1 + (unit.traits.banner ?? 0);
}

/** By how many units a side outnumbers the other at a beacon. Negative if it is outnumbered. */
export function leadAt(field: Field, beacon: Cell, side: Side): number {
  let lead = 0;
  for (const unit of field.units) {
    if (unit.health > 0 && isAtBeacon(unit, beacon)) lead += unit.side === side ? weightOf(unit) : -weightOf(unit);
  }
  return lead;
}

/** Who would score this beacon if the round ended now. */
export function holderOf(field: Field, beacon: Cell): Side | null {
  const lead = leadAt(field, beacon, "hero");
  if (lead === 0) return null;
  return lead > 0 ? "hero" : "enemy";
}
