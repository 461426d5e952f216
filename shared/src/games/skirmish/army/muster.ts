import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";
import { Army } from "./army.js";
import { CATALOGUE, type CatalogueUpgrade, type UnitOnSale, fightsFor, findUnit, findUpgrade } from "./catalogue.js";
import type { ArmyList } from "./list.js";
import { type Side, THE_SIDE, otherSide } from "./side.js";
import { recruit } from "./unit-entry.js";
import type { Unit } from "./unit.js";
import { Upgrade } from "./upgrade.js";

type ListedUnit = ArmyList["units"][number];

const STOCK = new WeakMap<CatalogueUpgrade, Upgrade>();

/** A unit knows its upgrades by reference, so one entry always gives the same `Upgrade`. */
function stocked(entry: CatalogueUpgrade): Upgrade {
  if (!STOCK.has(entry)) STOCK.set(entry, new Upgrade(entry.name, entry.points, entry.bonus));
  return STOCK.get(entry) as Upgrade;
}

/** A unit of the catalogue with its upgrades, at the catalogue's prices. */
export function musterUnit(
  { id, upgrades }: ListedUnit,
  catalogue = CATALOGUE,
): Outcome<{ unit: Unit; entry: UnitOnSale }, "INVALID"> {
  const entry = findUnit(id, catalogue);
  if (!entry) return refuse("INVALID", `There is no unit with the id "${plainLine(id)}".`);
  const unit = recruit(entry);
  for (const upgradeId of upgrades) {
    const upgrade = findUpgrade(upgradeId, catalogue);
    if (!upgrade) {
      return refuse("INVALID", `${unit.name} cannot take "${plainLine(upgradeId)}": there is no upgrade with that id.`);
    }
    const added = unit.addUpgrade(stocked(upgrade));
    if (!added.ok) return added;
  }
  return { ok: true, unit, entry };
}

/** A refusal that one unit of a list is to blame for says which, counted from 0. */
export type Mustered = { ok: true; army: Army; side: Side } | (Refusal<"INVALID"> & { index?: number });

/** The army that a list names, at the catalogue's prices. With no side given, its units decide the side. */
export function muster(list: ArmyList, given?: Side, catalogue = CATALOGUE): Mustered {
  const side = given ?? sideOfArmy(list, catalogue) ?? "hero";
  const army = new Army(list.name);
  for (const [index, listed] of list.units.entries()) {
    const mustered = musterUnit(listed, catalogue);
    if (!mustered.ok) return { ...mustered, index };
    const { unit, entry } = mustered;

    const added = fightsFor(entry, side)
      ? army.addUnit(unit)
      : refuse("INVALID", `${unit.name} fights for ${THE_SIDE[otherSide(side)]}, and this army for ${THE_SIDE[side]}.`);
    if (!added.ok) return { ...added, index };
  }
  if (army.units.length === 0) return refuse("INVALID", "An army needs at least one unit.");
  return { ok: true, army, side };
}

/** The side of its first unit that has one. Undefined if it could be either's. */
export function sideOfArmy({ units }: ArmyList, catalogue = CATALOGUE): Side | undefined {
  return units.map(({ id }) => findUnit(id, catalogue)?.side).find(Boolean) ?? undefined;
}

/** What some listed units cost together. One that the catalogue does not know counts for nothing. */
export function pointsOf(units: readonly ListedUnit[], catalogue = CATALOGUE): number {
  return units
    .map((unit) => musterUnit(unit, catalogue))
    .reduce((sum, mustered) => sum + (mustered.ok ? mustered.unit.getPoints() : 0), 0);
}
