import { plainLine } from "#shared/engine/core/text.js";
import { MOST_UNITS } from "./limits.js";

interface Figure {
  value: number;
  /** How many names came before it on its line. */
  after: number;
  /** Whether a name follows with nothing in between, as in `2x Shield`. */
  leads: boolean;
}

/** One line of an army list, taken apart but not yet looked up in the catalogue. */
export interface ListLine {
  /** How many columns of space it begins with. */
  indent: number;
  /** How many bullets, or numerals such as `1.`, come next. */
  bullets: number;
  /** Whether it begins with `##`, as a heading in Markdown does. */
  isSubheading: boolean;
  /** Every count on it, such as `2x` or `x2`. A good line has at most one. */
  counts: Figure[];
  /** Numbers marked as points, or set off in front and too large for a count. */
  prices: number[];
  /** Whether the first price is of the second kind. */
  priceLeads: boolean;
  /** Numbers marked as neither. */
  numbers: Figure[];
  names: string[];
}

const BULLET = /[-–—*+•·◦▪‣>] ?|\. |\d{1,2}[.)](?: |(?!\d))/guy;
/** Marks on both sides, as in `++ Dawn Patrol ++`, are a frame and not bullets. */
const FRAME = /^(?:#{2,} |([-+=~])\1* (?=.* \1+$))/u;
const FRONT_PRICE =
  /^[([]?(\d+)(?: ?(points?|pts?|p)\b\.?[)\]]?[-–—:,;| ]*|[)\]][-–—:,;| ]*| ?[-–—:,;|] | [-–—] ?)(?=.*\p{L})/iu;
const PRICE = /(?<![\d.,])(\d{1,3}(?:[,.]\d{3})+|\d+) ?(?:points?|pts?|p)\b\.?(?: each\b)?/giu;
const LEADING_COUNT = /^(\d+)(?!st|nd|rd|th) ?[x×]?[ ,;|]*(?=\p{L})/iu;
const FIGURE = /(\d+ ?[x×*](?!\p{L})|(?<!\p{L})[x×*] ?\d+|[x×]\d+|\d+)/iu;
const SEPARATOR = /[:,;+&=/|()[\]{}]|\b(?:with\b|and\b|w\/)|(?<!\p{L})[-–—]|[-–—](?!\p{L})/iu;
const TITLE_PRICE =
  / ?[([][^([]*\d ?(?:points?|pts?)[)\]]$| ?[-–—:,]? ?[([]?\d[\d,./ ]*(?:points?|pts?)\.?[)\]]?$| ?[([]\d[\d/ ]*[)\]]$/iu;

export function splitLine(line: string): ListLine {
  const plain = plainLine(
    line
      .trim()
      .replaceAll("\t", ", ")
      .normalize("NFKC")
      .replace(/\*\*|[_`"“”]/g, " "),
  );
  const digits = (text: string): number => Number(text.replace(/\D/g, ""));
  const unframed = plain.replace(FRAME, "");
  const unbulleted = unframed.replace(BULLET, "");
  const [front = "", figure = "", unit] = FRONT_PRICE.exec(unbulleted) ?? [];
  const priceLeads = !unit && digits(figure) > MOST_UNITS;
  const inFront = unit || priceLeads ? [figure] : [];
  const unmarked = inFront.length > 0 ? unbulleted.slice(front.length) : unbulleted;
  const parts: ListLine = {
    indent: line.slice(0, line.search(/\S|$/u)).replaceAll("\t", "    ").length,
    bullets: unframed.match(BULLET)?.length ?? 0,
    isSubheading: plain.startsWith("##"),
    counts: [],
    prices: [...inFront, ...(unmarked.match(PRICE) ?? [])].map(digits),
    priceLeads,
    numbers: [],
    names: [],
  };
  for (const phrase of unmarked.replace(PRICE, ",").replace(LEADING_COUNT, "$1x ").split(SEPARATOR)) {
    const pieces = phrase.split(FIGURE).filter((piece) => /[\p{L}\d]/u.test(piece));
    for (const [index, piece] of pieces.entries()) {
      const figure = { value: digits(piece), after: parts.names.length, leads: index < pieces.length - 1 };
      if (!/\d/.test(piece)) parts.names.push(piece.trim());
      else (/^\d+$/.test(piece) ? parts.numbers : parts.counts).push(figure);
    }
  }
  return parts;
}

/** The army's name in a title: what is in quotes exactly, or else the words without decoration or a price. */
export function nameInTitle(title: string): string {
  const quoted = /^"(.*)"$/u.exec(title)?.[1];
  if (quoted !== undefined) return plainLine(quoted);
  const undecorated = (text: string): string => text.replace(/^[#*_=+~\- ]+|[#*_=+~\-:;, ]+$/gu, "");
  return undecorated(undecorated(title).replace(TITLE_PRICE, ""));
}
