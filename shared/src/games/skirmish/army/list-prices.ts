import { MOST_UNITS } from "./limits.js";
import { type Entry, ONE_UPGRADE_EACH, type Remark, unitsOf } from "./list-entry.js";
import { pointsOf } from "./muster.js";

function costOf(entries: readonly Entry[]): number {
  return pointsOf(unitsOf(entries), entries[0]?.catalogue);
}

export function addsUpTo(entries: readonly Entry[], prices: readonly number[]): boolean {
  return prices.includes(costOf(entries));
}

/** How many of the unit a price would buy exactly, if that is a number that an army can hold. */
export function countFor(
  { unit, catalogue }: Pick<Entry, "unit" | "catalogue">,
  price: number | undefined,
): number | undefined {
  const count = (price ?? 0) / pointsOf([unit], catalogue);
  return Number.isInteger(count) && count >= 1 && count <= MOST_UNITS ? count : undefined;
}

/** What a line's price may fairly be of: all its units or one, with their upgrades or without. */
function fairReadings(entry: Entry): Entry[] {
  const bare = { ...entry, unit: { id: entry.unit.id, upgrades: [] } };
  return [entry, bare, { ...entry, count: 1 }, { ...bare, count: 1 }];
}

export function hasOwnPrice(entry: Entry): boolean {
  return fairReadings(entry).some((reading) => addsUpTo([reading], entry.prices));
}

/** As in an exported list, each line has a count and a price, and they make the total. Prices may have changed since. */
export function isFullyStated(entries: readonly Entry[], totals: readonly number[]): boolean {
  const isPlain = ({ counted, prices, aside }: Entry): boolean => counted && prices.length === 1 && !aside;
  return entries.every(isPlain) && totals.includes(entries.reduce((sum, { prices }) => sum + (prices[0] ?? 0), 0));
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
  const meant = countFor(entry, stated);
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
  const [cost, ...alsoFair] = fairReadings(entry).map((reading) => costOf([reading]));
  if (stated === cost || alsoFair.includes(stated)) return null;
  return { line: entry.line, text: `This costs ${cost} points, not ${stated}.` };
}
