import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";
import { Army } from "./army.js";
import { UNIT_ENTRIES, UPGRADES } from "./catalogue.js";
import type { ArmyList } from "./list.js";
import { type Side, THE_SIDE } from "./side.js";
import { type UnitEntry, recruit } from "./unit-entry.js";
import type { Unit } from "./unit.js";
import { Upgrade } from "./upgrade.js";

type ListedUnit = ArmyList["units"][number];

const STOCK = new Map(UPGRADES.map(({ id, name, points, bonus }) => [id, new Upgrade(name, points, bonus)]));

/** A unit of the catalogue with its upgrades, at the catalogue's prices. */
export function musterUnit({ id, upgrades }: ListedUnit): Outcome<{ unit: Unit; entry: UnitEntry }, "INVALID"> {
  const entry = UNIT_ENTRIES.find((other) => other.id === id);
  if (!entry) return refuse("INVALID", `There is no unit with the id "${plainLine(id)}".`);
  const unit = recruit(entry);
  for (const upgradeId of upgrades) {
    const upgrade = STOCK.get(upgradeId);
    if (!upgrade) {
      return refuse("INVALID", `${unit.name} cannot take "${plainLine(upgradeId)}": there is no upgrade with that id.`);
    }
    const added = unit.addUpgrade(upgrade);
    if (!added.ok) return added;
  }
  return { ok: true, unit, entry };
}

/** A refusal that one unit of a list is to blame for says which, counted from 0. */
export type Mustered = { ok: true; army: Army; side: Side } | (Refusal<"INVALID"> & { index?: number });

/** The army that a list names, at the catalogue's prices. With no side given, its first unit decides the side. */
export function muster(list: ArmyList, side?: Side): Mustered {
  const army = new Army(list.name);
  for (const [index, listed] of list.units.entries()) {
    const mustered = musterUnit(listed);
    if (!mustered.ok) return { ...mustered, index };
    const { unit, entry } = mustered;
    side ??= entry.side;
    const added =
      entry.side === side
        ? army.addUnit(unit)
        : refuse("INVALID", `${unit.name} fights for ${THE_SIDE[entry.side]}, and this army for ${THE_SIDE[side]}.`);
    if (!added.ok) return { ...added, index };
  }
  if (side === undefined || army.units.length === 0) return refuse("INVALID", "An army needs at least one unit.");
  return { ok: true, army, side };
}

/** What some listed units cost together. One that the catalogue does not know counts for nothing. */
export function pointsOf(units: readonly ListedUnit[]): number {
  return units.map(musterUnit).reduce((sum, mustered) => sum + (mustered.ok ? mustered.unit.getPoints() : 0), 0);
}
