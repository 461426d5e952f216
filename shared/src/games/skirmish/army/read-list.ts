import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { UNNAMED_ARMY } from "./limits.js";
import { type Entry, type Remark, refusalOf, unitsOf } from "./list-entry.js";
import { withoutHeadings } from "./list-headings.js";
import { doubtAboutPrice, isFullyStated, noteOnPrice } from "./list-prices.js";
import { ListScanner } from "./list-scanner.js";
import type { ArmyList } from "./list.js";
import { muster } from "./muster.js";
import type { Side } from "./side.js";
import { CATALOGUE } from "./catalogue.js";
import { falseSection } from "./list-sections.js";

/** An army read from text. `notes` tells of whatever in the text was overruled or left out. */
export interface ReadList {
  list: ArmyList;
  side: Side;
  points: number;
  notes: string[];
}

const COLOUR_CODE = /\p{Cc}\[[\d;]*m/gu;

/**
 * Reads an army list as people type it, and prices it from the catalogue. A refusal names the line, and for an unknown
 * name the nearest match. A list that could mean two armies is refused.
 */
export function readArmyList(text: string, catalogue = CATALOGUE): Outcome<ReadList, "INVALID"> {
  const scanner = new ListScanner(catalogue);
  const lines = text.replace(COLOUR_CODE, "").split(/\r\n|[\n\r\u2028\u2029]/);
  for (const [index, line] of lines.entries()) {
    const problem = scanner.read(line, index + 1);
    if (problem) return refusalOf({ line: index + 1, text: problem });
  }
  const sorted = withoutHeadings(scanner.entries, scanner.totals);
  if ("doubt" in sorted) return refusalOf(sorted.doubt);
  const { bought } = sorted;
  const stray = falseSection(scanner.sections, scanner.entries, bought);
  if (stray) return refusalOf(scanner.sectionAsUnit(stray));
  const isExplicit = isFullyStated(bought, scanner.totals);
  const doubt = !isExplicit && bought.map((entry) => doubtAboutCount(entry) ?? doubtAboutPrice(entry)).find(Boolean);
  if (doubt) return refusalOf(doubt);

  const list = { name: scanner.title?.name || UNNAMED_ARMY, units: unitsOf(bought) };
  const mustered = muster(list, undefined, catalogue);
  if (!mustered.ok) {
    const line = bought.flatMap((entry) => unitsOf([entry]).map(() => entry.line))[mustered.index ?? -1];
    const blamed = line === undefined ? scanner.titleAsUnit() : { line, text: mustered.message };
    if (blamed) return refusalOf(blamed);
    return refuse("INVALID", 'The list has no units. Put one on each line, such as "2x Archer".');
  }
  const points = mustered.army.getPoints();
  const notes = [...scanner.notesFor(points), ...sorted.notes, ...bought.flatMap((entry) => noteOnPrice(entry) ?? [])]
    .sort((one, other) => one.line - other.line)
    .map(({ line, text }) => `Line ${line}: ${text}`);
  return { ok: true, list, side: mustered.side, points, notes };
}

function doubtAboutCount({ line, name, plural }: Entry): Remark | null {
  return plural === null ? null : { line, text: `How many ${plural}? Write a count, such as "2x ${name}".` };
}
