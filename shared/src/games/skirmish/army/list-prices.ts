import { findUnit, findUpgrade } from "./catalogue.js";
import { MOST_UNITS } from "./limits.js";
import { type Entry, ONE_UPGRADE_EACH, type Remark, unitsOf } from "./list-entry.js";
import type { ArmyList } from "./list.js";
import { pointsOf } from "./muster.js";

/** People keep lists that they wrote at the first release's prices. */
// prettier-ignore
const FIRST_PRICES: Record<string, number> = {
  militia: 30, archer: 34, scout: 28, pikeman: 37, ranger: 42, knight: 52, wizard: 43, captain: 62, priestess: 60,
  griffin: 68, treant: 68, skeleton: 30, goblin: 31, wolf: 30, orc: 37, wraith: 48, vampire: 52, warlock: 43,
  warlord: 60, lich: 63, troll: 65, dragon: 88, "keen-blade": 7, shield: 4, elixir: 7, "twin-axes": 6,
  "swift-boots": 4, "long-reach": 6, warhammer: 8, "war-horn": 5, "silver-stake": 3, "spiked-armor": 5,
  "healing-charm": 5, banner: 6, wings: 5, spellbook: 8,
};

const PRICE_LISTS = [
  (id: string): number => (findUnit(id) ?? findUpgrade(id))?.points ?? NaN,
  (id: string): number => FIRST_PRICES[id] ?? NaN,
];

/** What the units cost by each price list that their writer may have had. */
function costsOf(units: ArmyList["units"]): number[] {
  const ids = units.flatMap(({ id, upgrades }) => [id, ...upgrades]);
  return PRICE_LISTS.map((priceOf) => ids.reduce((sum, id) => sum + priceOf(id), 0));
}

export function addsUpTo(entries: readonly Entry[], prices: readonly number[]): boolean {
  return costsOf(unitsOf(entries)).some((cost) => prices.includes(cost));
}

/** How many of the unit a price would buy exactly, if that is a number that an army can hold. */
export function countFor(unit: Entry["unit"], price: number | undefined): number | undefined {
  const counts = costsOf([unit]).map((cost) => (price ?? 0) / cost);
  return counts.find((count) => Number.isInteger(count) && count >= 1 && count <= MOST_UNITS);
}

/** What a line's price may fairly be of: all its units or one, with their upgrades or without. */
function fairReadings(entry: Entry): Entry[] {
  const bare = { ...entry, unit: { id: entry.unit.id, upgrades: [] } };
  return [entry, bare, { ...entry, count: 1 }, { ...bare, count: 1 }];
}

export function hasOwnPrice(entry: Entry): boolean {
  return fairReadings(entry).some((reading) => addsUpTo([reading], entry.prices));
}

/** A wrong price is no matter, unless it is just the price of something else that the line could mean. */
export function doubtAboutPrice(entry: Entry): Remark | null {
  const { line, name, count, unit, prices, aside } = entry;
  const [stated] = prices;
  const doubt = (text: string): Remark => ({ line, text });
  if (aside && !addsUpTo([entry], prices)) {
    const text = `Is "${aside.name}" bought, or a note on the ${name}? Write "1x ${aside.name}", or take the line out.`;
    return { line: aside.line, text };
  }
  if (prices.length !== 1 || hasOwnPrice(entry)) return null;
  const meant = countFor(unit, stated);
  if (meant) return doubt(`${stated} points is the price of ${meant}x ${name}, not ${count}x. Correct one of the two.`);
  const plain = { ...entry, count: count - 1, unit: { id: unit.id, upgrades: [] } };
  if (addsUpTo([{ ...entry, count: 1 }, plain], prices)) {
    return doubt(`${stated} points pays for the upgrades of only one ${name}. ${ONE_UPGRADE_EACH}`);
  }
  if (!entry.priceLeads) return null;
  return doubt(`${stated} is not the price of this line, and is too many for a count. Correct it, or take it out.`);
}

/** Tells of a price that is not today's. */
export function noteOnPrice(entry: Entry): Remark | null {
  const [stated, another] = entry.prices;
  if (stated === undefined || another !== undefined) return null;
  const [cost, ...alsoFair] = fairReadings(entry).map((reading) => pointsOf(unitsOf([reading])));
  if (stated === cost || alsoFair.includes(stated)) return null;
  return { line: entry.line, text: `This costs ${cost} points, not ${stated}.` };
}
