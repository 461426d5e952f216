import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import type { ArmyList } from "./list.js";
import type { Catalogue } from "./catalogue.js";

/** A line of an army list that names a unit, with the upgrades on the lines below it. */
export interface Entry {
  line: number;
  catalogue: Catalogue;
  /** The unit's name in the catalogue. */
  name: string;
  unit: ArmyList["units"][number];
  /** 1 if the line gives none. */
  count: number;
  counted: boolean;
  /** The name as typed, if it is a plural with no count. */
  plural: string | null;
  bullets: number;
  indent: number;
  /** The prices on its line. They tell how the list is meant, and never what it costs. */
  prices: number[];
  /** Whether its price is a bare number in front, which could also be a count. */
  priceLeads: boolean;
  /** A line below it that may be a note on it, and what would be bought if it were not. */
  aside: { line: number; name: string } | null;
}

/** Something to tell about one line. */
export interface Remark {
  line: number;
  text: string;
}

export const ONE_UPGRADE_EACH =
  "An upgrade goes once to each unit of a line. Put units that differ on lines of their own.";

export function refusalOf({ line, text }: Remark): Refusal<"INVALID"> {
  return refuse("INVALID", `Line ${line}: ${text}`);
}

/** Whether a line is set under another, by a bullet more or by an indent that is more than a stray space. */
export function isUnder(line: Pick<Entry, "bullets" | "indent">, above: Entry): boolean {
  return line.indent > above.indent + 1 || (line.indent >= above.indent && line.bullets > above.bullets);
}

export function unitsOf(entries: readonly Entry[]): ArmyList["units"] {
  return entries.flatMap(({ count, unit: { id, upgrades } }) => {
    return Array.from({ length: count }, () => ({ id, upgrades: [...upgrades] }));
  });
}
