import { plainLine } from "#shared/engine/core/text.js";

interface Figure {
  value: number;
  /** How many names came before it on its line. */
  after: number;
  /** Whether a name follows with nothing in between, as in `2x Shield`. */
  leads: boolean;
}

/** One line of an army list, taken apart but not yet looked up in the catalogue. */
export interface ListLine {
  /** Whether it began with a bullet or a numeral such as `1.`. */
  bulleted: boolean;
  /** Every count on it, such as `2x` or `x2`. A good line has at most one. */
  counts: Figure[];
  /** Numbers marked as points. */
  prices: number[];
  /** Numbers marked as neither. */
  numbers: Figure[];
  names: string[];
}

const BULLET = /^(?:[-–—*+•·◦▪‣>] ?|\d{1,2}[.)] ?(?!\d))+/u;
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
  const parts: ListLine = { bulleted: BULLET.test(plain), counts: [], prices: [], numbers: [], names: [] };
  const digits = (text: string): number => Number(text.replace(/\D/g, ""));
  const unmarked = plain.replace(BULLET, "");
  parts.prices = (unmarked.match(PRICE) ?? []).map(digits);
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
