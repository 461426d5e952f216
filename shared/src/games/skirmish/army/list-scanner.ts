import { plainLine } from "#shared/engine/core/text.js";
import { type Catalogue, type UnitOnSale, findUnit } from "./catalogue.js";
import { LONGEST_ARMY_NAME, MOST_UNITS } from "./limits.js";
import { type Entry, ONE_UPGRADE_EACH, type Remark, isUnder } from "./list-entry.js";
import { type ListLine, nameInTitle, splitLine } from "./list-line.js";
import { countFor } from "./list-prices.js";
import { findByName, isPlural, nearestByName } from "./names.js";
import { type Section, isSectionName, mayBeSection, noteOnSection } from "./list-sections.js";

const LONGEST_LINE = 600;
/** Enough for a full army with a heading above each unit. */
const MOST_ENTRIES = 4 * MOST_UNITS;
const NAME_LINE = /^[#*_ ]*(?:army(?: name)?|name|title)[*_ ]*:(?:\*\*)? ?(.*)$/iu;
/** As in "Total: 226", "Army total (226 pts)" and "226 points in total". A subtotal is one too. */
const TOTAL_LINE =
  /^[^\p{L}\d]*(?:(?:(?:grand|army|list|overall|points?) )*(?:(sub[- ]?|section )?total|sum|points|pts|cost)(?: (?:army|points?|pts|cost|value|spent|used))*[^\p{L}\d]*(\d[\d,]*)|(\d[\d,]*)(?: ?\/ ?\d+)? ?(?:points?|pts?)?[^\p{L}\d]*(?:in )?(sub[- ]?)?total[^\p{L}\d]*$)/iu;
const SKIPPED_LINE = /^(?:```\w*$|(?:side|faction|limit|points limit) ?:|[^\p{L}\p{N}]*$)/iu;
const COMMENT = /^(?:\/\/|#)/u;

/** Sorts the lines of a list into its name, its units and its totals. A method that takes a line returns its fault. */
export class ListScanner {
  readonly entries: Entry[] = [];
  readonly sections: Section[] = [];
  /** Every figure that may be the price of the whole list. */
  readonly totals: number[] = [];
  title: { name: string; line: number; labelled: boolean } | null = null;
  readonly #catalogue: Catalogue;
  readonly #notes: Remark[] = [];
  #total: { stated: number; line: number } | null = null;
  /** The line of a unit in a comment, if no other unit has come since. */
  #commentedOut: number | null = null;

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
  }

  read(raw: string, line: number): string | null {
    const text = plainLine(raw);
    if (text.length > LONGEST_LINE) return "This is too long for one unit. Put each unit on a line of its own.";
    const name = NAME_LINE.exec(text)?.[1];
    if (name !== undefined) return this.#name(name, line, true);
    if (SKIPPED_LINE.test(text)) return null;
    const opening = this.entries.length === 0;
    const untitled = opening && !this.title;
    const [, subFirst, last, leading, subLast] = TOTAL_LINE.exec(text) ?? [];
    const total = (last ?? leading)?.replaceAll(",", "");
    if (total !== undefined) return (subFirst ?? subLast) ? null : this.#addTotal(Number(total), line);

    const parts = splitLine(raw);
    const [first = ""] = parts.names;
    const unit = findByName(this.#catalogue.units, first);
    if (!unit && isSectionName(text) && (!untitled || text.endsWith(":")))
      return /upgrades/iu.test(text) ? null : this.#addSection(parts, line, true);
    if (text.startsWith("#") && untitled && !(unit && parts.isSubheading)) return this.#name(text, line, false);
    if (COMMENT.test(text) && !(unit && parts.isSubheading)) return unit ? this.#commentOut(line) : null;
    if (unit && untitled && isPluralTitle(unit, parts, this.#catalogue)) return this.#name(text, line, false);
    if (unit) return this.#addUnit(unit, parts, line);
    if (!opening && findByName(this.#catalogue.upgrades, first)) return this.#addUpgradeLine(parts, line);
    if (first === "" && parts.counts.length === 0) {
      const [number, another] = parts.numbers.map(({ value }) => value);
      if (parts.prices.length > 0) return (this.totals.push(...parts.prices), null);
      if (!opening && number !== undefined && number > MOST_UNITS && !another) return this.#addTotal(number, line);
    }
    if (untitled && isTitle(parts, this.#catalogue)) return this.#name(text, line, false);
    if (first === "") return "There is a number here, and no unit.";
    if (this.#isOwnRule(first)) return this.#note(line, "Left out, since it is a rule that the unit has anyway.");
    if (mayBeSection(text, parts) && isTitle({ ...parts, bullets: 0 }, this.#catalogue))
      return this.#addSection(parts, line, false);
    const aboutUpgrade =
      !opening &&
      nearestByName(this.#catalogue.upgrades, first).slips < nearestByName(this.#catalogue.units, first).slips;
    return aboutUpgrade
      ? unknown("upgrade", first, this.#catalogue.upgrades)
      : unknown("unit", first, this.#catalogue.units);
  }

  /** What to tell of the lines that name no unit, once the army is known to cost this much. */
  notesFor(points: number): Remark[] {
    const [{ title }, total, notes] = [this, this.#total, [...this.#notes, ...this.sections.flatMap(noteOnSection)]];
    if (title?.labelled === false) notes.push({ line: title.line, text: "Read as the army's name." });
    if (total && total.stated !== points) {
      notes.push({ line: total.line, text: `The total is ${points} points, not ${total.stated}.` });
    }
    return notes;
  }

  /** In a list with no units, what was taken for the name was more likely meant for one. */
  titleAsUnit(): Remark | null {
    const { title } = this;
    return title?.labelled === false
      ? { line: title.line, text: unknown("unit", title.name, this.#catalogue.units) }
      : null;
  }

  /** What is wrong with a line that looked like a heading, and cannot be one. */
  sectionAsUnit({ line, name, prices }: Section): Remark {
    const cause = prices.length > 0 ? `the lines below it do not cost ${prices[0]} points` : "no unit is below it";
    return { line, text: `${unknown("unit", name, this.#catalogue.units)} It is no heading either, as ${cause}.` };
  }

  #name(text: string, line: number, labelled: boolean): string | null {
    const earlier = this.title;
    if (earlier?.labelled) return `The army was already named on line ${earlier.line}. Give one army at a time.`;
    if (earlier) this.#note(earlier.line, "Left out, since it names no unit.");
    const name = nameInTitle(text);
    if (name.length > LONGEST_ARMY_NAME) this.#note(line, `The name is cut to ${LONGEST_ARMY_NAME} characters.`);
    this.title = { name: plainLine(name.slice(0, LONGEST_ARMY_NAME)), line, labelled };
    if (!labelled) this.totals.push(...splitLine(text).prices);
    return null;
  }

  #addTotal(stated: number, line: number): null {
    this.#total = { stated, line };
    this.totals.push(stated);
    return null;
  }

  #addSection({ names, prices, numbers }: ListLine, line: number, isPlain: boolean): null {
    const figures = [...prices, ...numbers.map(({ value }) => value)];
    this.sections.push({ line, after: this.entries.length, name: names[0] ?? "", prices: figures, isPlain });
    return null;
  }

  #commentOut(line: number): null {
    this.#commentedOut = line;
    return this.#note(line, "Left out, as a comment.");
  }

  #addUnit(kind: UnitOnSale, parts: ListLine, line: number): string | null {
    const { id, name } = kind;
    const { counts, numbers, names, bullets, indent, priceLeads } = parts;
    const above = this.entries.findLast((entry) => isUnder(parts, entry));
    if (above && id === "warlord" && isNameAlone(parts)) return this.#addWarlordMark(above, line);
    if (this.entries.length === MOST_ENTRIES) return `An army has at most ${MOST_UNITS} units.`;

    const ofUpgrades = [...counts, ...numbers].filter(({ after, leads }) => {
      return leads && findByName(this.#catalogue.upgrades, names[after] ?? "");
    });
    const [given, another] = counts.filter((figure) => !ofUpgrades.includes(figure)).map(({ value }) => value);
    const count = given ?? 1;
    if (ofUpgrades.some(({ value }) => value !== count)) return ONE_UPGRADE_EACH;
    if (another !== undefined) return "There is more than one count here. Put each unit on a line of its own.";
    if (count < 1 || count > MOST_UNITS) return `A count must be from 1 to ${MOST_UNITS}, not ${count}.`;
    const unmarked = numbers.filter((figure) => !ofUpgrades.includes(figure));
    const vague = unmarked.find(({ value, after }) => after === 0 || (after === 1 && value <= MOST_UNITS));
    if (vague) {
      const { value } = vague;
      if (value > MOST_UNITS) return `If ${value} is a price, write "${value} pts". A count is at most ${MOST_UNITS}.`;
      return `Is ${value} a count or a price? Write "${value}x ${name}", or "${value} pts".`;
    }
    const [typed = "", ...upgrades] = names;
    const counted = given !== undefined;
    const plural = !counted && isPlural(kind, typed) ? typed : null;
    const prices = [...parts.prices, ...unmarked.map(({ value }) => value)];
    const unit = { id, upgrades: [] };
    this.entries.push({
      line,
      catalogue: this.#catalogue,
      name,
      unit,
      count,
      counted,
      plural,
      bullets,
      indent,
      prices,
      priceLeads,
      aside: null,
    });
    this.#commentedOut = null;
    return this.#addUpgrades(upgrades);
  }

  /** Tabletop lists write "Warlord" under the unit that leads the army. Here it is also a unit of the enemies. */
  #addWarlordMark(leader: Entry, line: number): null {
    const couldBeBought = findUnit(leader.unit.id, this.#catalogue)?.side !== "hero";
    if (couldBeBought) leader.aside = { line, name: "Warlord" };
    return this.#note(line, `Read as a note on the ${leader.name}, and not as a unit.`);
  }

  #addUpgradeLine(parts: ListLine, line: number): string | null {
    const { counts, numbers, names } = parts;
    const entry = this.entries.at(-1) as Entry;
    const section = this.sections.at(-1);
    if (section?.after === this.entries.length)
      return `Whose upgrade is this? "${section.name.slice(0, 60)}" on line ${section.line} is not a unit.`;
    if (this.#commentedOut !== null) {
      return `Whose upgrade is this? The unit on line ${this.#commentedOut} is in a comment.`;
    }
    const amounts = [...counts, ...numbers.filter(({ leads }) => leads)];
    if (amounts.some(({ value }) => value !== entry.count)) return ONE_UPGRADE_EACH;
    const [first = ""] = names;
    if (entry.prices.length > 0 && isNameAlone(parts) && this.#isOwnRule(first)) entry.aside = { line, name: first };
    return this.#addUpgrades(names);
  }

  #addUpgrades(names: string[]): string | null {
    const { unit } = this.entries.at(-1) as Entry;
    for (const name of names) {
      const upgrade = findByName(this.#catalogue.upgrades, name);
      if (upgrade) unit.upgrades.push(upgrade.id);
      else if (findByName(this.#catalogue.units, name))
        return `"${name}" is a unit, not an upgrade. Put it on a line of its own.`;
      else return unknown("upgrade", name, this.#catalogue.upgrades);
    }
    return null;
  }

  /** Whether this is the name of a special rule of the last unit. */
  #isOwnRule(typed: string): boolean {
    return Object.hasOwn(
      findUnit(this.entries.at(-1)?.unit.id ?? "", this.#catalogue)?.traits ?? {},
      typed.toLowerCase(),
    );
  }

  #note(line: number, text: string): null {
    this.#notes.push({ line, text });
    return null;
  }
}

function unknown(kind: "unit" | "upgrade", typed: string, known: readonly { id: string; name: string }[]): string {
  return `There is no ${kind} called "${typed.slice(0, 60)}". Did you mean ${nearestByName(known, typed).entry.name}?`;
}

function isNameAlone({ names, counts, numbers, prices }: ListLine): boolean {
  return names.length === 1 && counts.length + numbers.length + prices.length === 0;
}

/** "Knights" may be a title. "Knights with Shield" is not, and nor is "Knights" with the price of a few. */
function isPluralTitle(
  unit: UnitOnSale,
  { bullets, counts, names, prices, numbers }: ListLine,
  catalogue: Catalogue,
): boolean {
  const [first = "", ...rest] = names;
  if (bullets > 0 || counts.length > 0 || !isPlural(unit, first)) return false;
  if (numbers.some(({ value }) => value <= MOST_UNITS) || rest.some((name) => findByName(catalogue.upgrades, name)))
    return false;
  return !countFor({ unit: { id: unit.id, upgrades: [] }, catalogue }, prices[0] ?? numbers[0]?.value);
}

/** Whether a line may be a title: not if it looks like a unit with a slip in its name. */
function isTitle({ bullets, counts, names }: ListLine, catalogue: Catalogue): boolean {
  const [first = "", ...rest] = names;
  if (bullets > 0 || counts.some(({ value }) => value <= MOST_UNITS)) return false;
  if (rest.some((name) => findByName(catalogue.upgrades, name))) return false;
  return [first, names.join("")].every(
    (name) => nearestByName(catalogue.units, name).slips > (name.length > 4 ? 2 : 1),
  );
}
