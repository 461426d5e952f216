import unhomoglyph from "unhomoglyph";
import { plainLine } from "./text.js";

/** Spaces, what cannot be seen, and the accents that any alphabet can take. A script's own vowel signs still count. */
const IGNORED = /[\s\p{Default_Ignorable_Code_Point}\p{Cf}]|[\u0300-\u036f]/gu;

/** The site shows a shield beside a registered name. */
const SHIELDS = /[\u{1f6e1}\u26e8\u26c9\u26ca\u{1f530}]\p{Variation_Selector}?/gu;

/** A name as one plain line, with nothing in it that looks like the mark of a registered one. */
export function plainName(name: string): string {
  return plainLine(name.replace(SHIELDS, " "));
}

/** Unicode's skeleton of the text, in lower case. A capital I is an l there. */
function skeleton(text: string): string {
  const bare = (letters: string): string => unhomoglyph(letters.normalize("NFKD").replace(IGNORED, ""));
  return bare(bare(unhomoglyph(text.normalize("NFD"))).toLowerCase()).replace(IGNORED, "");
}

/**
 * Two names can be taken for each other if they share a key. The first key is the same in any letter case. A second is
 * needed where a letter and its capital look like different things, as i and I do, or the Greek ν and Ν.
 */
export function nameKeys(name: string): [string, ...string[]] {
  const line = plainLine(name);
  const [inAnyCase, asWritten] = [skeleton(line.toUpperCase().normalize("NFKD").replaceAll("I", "i")), skeleton(line)];
  return inAnyCase === asWritten ? [inAnyCase] : [inAnyCase, asWritten];
}

export function looksLikeAny(name: string, others: string[]): boolean {
  const keys = nameKeys(name);
  return others.some((other) => nameKeys(other).some((key) => keys.includes(key)));
}
