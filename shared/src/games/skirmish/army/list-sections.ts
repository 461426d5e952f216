import type { Entry, Remark } from "./list-entry.js";
import { type ListLine, nameInTitle } from "./list-line.js";
import { addsUpTo } from "./list-prices.js";

const SECTION_WORD =
  /^(?:units?|troops?|core|leaders?|characters?|elites?|hq|hero(?:es)?|enemies|monsters?|upgrades|lords?|commanders?|special|rare|heavy|light|fast|attack|support|battleline|infantry|cavalry|ranged|melee|allies|reserves?|other|choices|and|&)$/iu;
/** Marks on both sides, brackets around all of it, or a colon at the end. */
const DRESSED = /^(?:([-+=~*_#]) ?.*\1|\[[^[]*\]|.*:)$/u;

/** A line that names no unit, and stands above a part of the list. */
export interface Section {
  line: number;
  /** How many entries came before it. */
  after: number;
  name: string;
  prices: number[];
  /** Whether its words are those of a heading. If not, it may be a unit that the catalogue lacks. */
  isPlain: boolean;
}

/** Whether a line has only such words as "Core units". */
export function isSectionName(text: string): boolean {
  const words = nameInTitle(text.replace(/^\[(.*)\]$/u, "$1")).replace(/^(?:\d{1,2}|[IVX]+)[.)] /u, "");
  return words.split(/[ /,-]+/u).every((word) => SECTION_WORD.test(word));
}

/** Whether a line is set off as a heading is, or has a price that may be a subtotal. */
export function mayBeSection(text: string, { counts, prices, numbers }: ListLine): boolean {
  return counts.length === 0 && (DRESSED.test(text) || prices.length + numbers.length === 1);
}

/** The first that cannot be a heading after all: it has nothing below it, or a price that is not the sum of that. */
export function falseSection(sections: Section[], entries: Entry[], bought: Entry[]): Section | undefined {
  return sections.find(({ after, prices, isPlain }, at) => {
    const below = entries.slice(after, sections[at + 1]?.after).filter((entry) => bought.includes(entry));
    const stated = below.reduce((sum, entry) => sum + (entry.prices[0] ?? NaN), 0);
    return (
      !isPlain && (below.length === 0 || !(prices.length === 0 || prices.includes(stated) || addsUpTo(below, prices)))
    );
  });
}

export function noteOnSection({ line, isPlain }: Section): Remark[] {
  return isPlain ? [] : [{ line, text: "Read as a heading of the lines below it." }];
}
