import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";
import { type CatalogueUnit, UNITS, UPGRADES } from "./catalogue.js";
import { LONGEST_ARMY_NAME, MOST_UNITS, UNNAMED_ARMY } from "./limits.js";
import { type ListLine, nameInTitle, splitLine } from "./list-line.js";
import type { ArmyList } from "./list.js";
import { muster, pointsOf } from "./muster.js";
import { findByName, isPlural, nearestByName } from "./names.js";
import type { Side } from "./side.js";

/** An army read from text. `notes` tells of whatever in the text was overruled or left out. */
export interface ReadList {
  list: ArmyList;
  side: Side;
  points: number;
  notes: string[];
}

interface Entry {
  line: number;
  count: number;
  unit: ArmyList["units"][number];
  /** The prices on its line. They are only ever compared. */
  prices: number[];
}

const LONGEST_LINE = 600;
const ONE_UPGRADE_EACH = "An upgrade goes once to each unit of a line. Put units that differ on lines of their own.";
const COLOUR_CODE = /\p{Cc}\[[\d;]*m/gu;
const NAME_LINE = /^[#*_ ]*(?:army(?: name)?|name|title)[*_ ]*:(?:\*\*)? ?(.*)$/iu;
const TOTAL_LINE = /^[-#*_=+ ]*(?:total(?: points| cost)?|points|cost)[^\p{L}\d]*(\d[\d,]*)/iu;
const HEADING = /^(?:units|troops|core|leaders|heroes|enemies|monsters|upgrades):$/iu;
const SKIPPED_LINE = /^(?:\/\/|```\w*$|(?:side|faction|limit|points limit) ?:|[^\p{L}\p{N}]*$)/iu;

/**
 * Reads an army list as people type it, and prices it from the catalogue. A refusal names the line, and for an unknown
 * name the nearest match.
 */
export function readArmyList(text: string): Outcome<ReadList, "INVALID"> {
  const reader = new ListReader();
  for (const [index, line] of text
    .replace(COLOUR_CODE, "")
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .entries()) {
    const problem = reader.read(line, index + 1);
    if (problem) return atLine(index + 1, problem);
  }
  return reader.finish();
}

function atLine(line: number, problem: string): Refusal<"INVALID"> {
  return refuse("INVALID", `Line ${line}: ${problem}`);
}

function unknown(kind: "unit" | "upgrade", typed: string, known: readonly { id: string; name: string }[]): string {
  return `There is no ${kind} called "${typed.slice(0, 60)}". Did you mean ${nearestByName(known, typed).entry.name}?`;
}

/** Each method that takes a line returns what is wrong with it, or null. */
class ListReader {
  readonly #entries: Entry[] = [];
  readonly #notes: string[] = [];
  #title: { name: string; line: number; labelled: boolean } | null = null;
  #total: { stated: number; line: number } | null = null;

  read(raw: string, line: number): string | null {
    const text = plainLine(raw);
    if (text.length > LONGEST_LINE) return "This is too long for one unit. Put each unit on a line of its own.";
    const name = NAME_LINE.exec(text)?.[1];
    if (name !== undefined) return this.#name(name, line, true);
    if (SKIPPED_LINE.test(text) || HEADING.test(text)) return null;
    const opening = this.#entries.length === 0;
    const total = TOTAL_LINE.exec(text);
    if (total?.[1] !== undefined) {
      this.#total = { stated: Number(total[1].replaceAll(",", "")), line };
      return null;
    }
    if (text.startsWith("#")) return opening && !this.#title ? this.#name(text, line, false) : null;

    const parts = splitLine(raw);
    const [first = ""] = parts.names;
    const unit = findByName(UNITS, first);
    const uncounted = unit && parts.counts.length === 0 && isPlural(unit, first);
    const untitled = opening && !this.#title;
    if (uncounted && untitled && !parts.bulleted) return this.#name(text, line, false);
    if (uncounted) return `How many ${first}? Write a count, such as "2x ${unit.name}".`;
    if (unit) return this.#addUnit(unit, parts, line);
    if (first === "" && parts.prices.length > 0 && parts.counts.length === 0) return null;
    if (!opening && findByName(UPGRADES, first)) return this.#addUpgradeLine(parts);
    if (untitled && isTitle(parts)) return this.#name(text, line, false);
    if (first === "") return "There is a number here, and no unit.";
    const aboutUpgrade = !opening && nearestByName(UPGRADES, first).slips < nearestByName(UNITS, first).slips;
    return aboutUpgrade ? unknown("upgrade", first, UPGRADES) : unknown("unit", first, UNITS);
  }

  finish(): Outcome<ReadList, "INVALID"> {
    const each = this.#entries.flatMap((entry) => Array.from({ length: entry.count }, () => entry));
    const units = each.map(({ unit }) => ({ id: unit.id, upgrades: [...unit.upgrades] }));
    const list = { name: this.#title?.name || UNNAMED_ARMY, units };
    const mustered = muster(list);
    if (!mustered.ok) {
      const blamed = each[mustered.index ?? -1];
      return blamed ? atLine(blamed.line, mustered.message) : this.#refuseEmpty();
    }
    const points = mustered.army.getPoints();
    if (this.#title?.labelled === false) this.#note(this.#title.line, "Read as the army's name.");
    this.#noteStalePrices(points);
    return { ok: true, list, side: mustered.side, points, notes: this.#notes };
  }

  #refuseEmpty(): Refusal<"INVALID"> {
    const title = this.#title;
    if (title?.labelled === false) return atLine(title.line, unknown("unit", title.name, UNITS));
    return refuse("INVALID", 'The list has no units. Put one on each line, such as "2x Archer".');
  }

  #name(text: string, line: number, labelled: boolean): string | null {
    const earlier = this.#title;
    if (earlier?.labelled) return `The army was already named on line ${earlier.line}. Give one army at a time.`;
    if (earlier) this.#note(earlier.line, "Left out, since it names no unit.");
    const name = nameInTitle(text);
    if (name.length > LONGEST_ARMY_NAME) this.#note(line, `The name is cut to ${LONGEST_ARMY_NAME} characters.`);
    this.#title = { name: plainLine(name.slice(0, LONGEST_ARMY_NAME)), line, labelled };
    return null;
  }

  #addUnit({ id, name }: CatalogueUnit, { counts, prices, numbers, names }: ListLine, line: number): string | null {
    if ([...counts, ...numbers].some(({ after, leads }) => leads && findByName(UPGRADES, names[after] ?? ""))) {
      return ONE_UPGRADE_EACH;
    }
    const [count = 1, another] = counts.map(({ value }) => value);
    if (another !== undefined) return "There is more than one count here. Put each unit on a line of its own.";
    if (count < 1 || count > MOST_UNITS) return `A count must be from 1 to ${MOST_UNITS}, not ${count}.`;
    const vague = numbers.find(({ value, after }) => after === 0 || (after === 1 && value <= MOST_UNITS));
    if (vague) {
      return `Is ${vague.value} a count or a price? Write "${vague.value}x ${name}", or "${vague.value} pts".`;
    }
    const stated = [...prices, ...numbers.map(({ value }) => value)];
    this.#entries.push({ line, count, unit: { id, upgrades: [] }, prices: stated });
    return this.#addUpgrades(names.slice(1));
  }

  #addUpgradeLine({ counts, names }: ListLine): string | null {
    const { count } = this.#entries.at(-1) as Entry;
    return counts.every(({ value }) => value === count) ? this.#addUpgrades(names) : ONE_UPGRADE_EACH;
  }

  #addUpgrades(names: string[]): string | null {
    const { unit } = this.#entries.at(-1) as Entry;
    for (const name of names) {
      const upgrade = findByName(UPGRADES, name);
      if (upgrade) unit.upgrades.push(upgrade.id);
      else if (findByName(UNITS, name)) return `"${name}" is a unit, not an upgrade. Put it on a line of its own.`;
      else return unknown("upgrade", name, UPGRADES);
    }
    return null;
  }

  #noteStalePrices(points: number): void {
    for (const { line, count, unit, prices } of this.#entries) {
      const [stated, another] = prices;
      const fair = [pointsOf([unit]), pointsOf([{ id: unit.id, upgrades: [] }])];
      const right = fair.some((price) => stated === price || stated === price * count);
      if (stated === undefined || another !== undefined || right) continue;
      this.#note(line, `This costs ${pointsOf([unit]) * count} points, not ${stated}.`);
    }
    const total = this.#total;
    if (total && total.stated !== points) this.#note(total.line, `The total is ${points} points, not ${total.stated}.`);
  }

  #note(line: number, note: string): void {
    this.#notes.push(`Line ${line}: ${note}`);
  }
}

/** Whether a line may be a title: not if it looks like a unit with a slip in its name. */
function isTitle({ bulleted, counts, names }: ListLine): boolean {
  const [first = "", ...rest] = names;
  if (bulleted || counts.some(({ value }) => value <= MOST_UNITS)) return false;
  if (rest.some((name) => findByName(UPGRADES, name))) return false;
  return [first, names.join("")].every((name) => nearestByName(UNITS, name).slips > (name.length > 4 ? 2 : 1));
}
