// Control codes, the marks that reverse the direction of the text around them, and halves of surrogate pairs.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;
// White space, and the letters and symbols that are drawn as a blank: Hangul fillers, empty Braille and the like.
const BLANK = /[^\S\ufeff]|[\u115f\u1160\u2800\u3164\uffa0\ufffc\u{13441}\u{13442}\u{1d159}]/gu;
// No language puts more than four marks on a letter. A taller stack paints over the lines around it.
const STACKED_MARKS = /((?:[\p{Mn}\p{Me}]\p{Cf}*){4})[\p{Mn}\p{Me}][\p{Mn}\p{Me}\p{Cf}]*/gu;
const VISIBLE = /[^\s\p{M}\p{Cf}\p{Co}\p{Default_Ignorable_Code_Point}]/u;

/** Someone's words as one plain line, safe to put on a terminal or in a log. Empty if they would show nothing. */
export function plainLine(text: string): string {
  const line = text
    .replace(BLANK, " ")
    .replace(UNPRINTABLE, "")
    .replace(STACKED_MARKS, "$1")
    .replace(/ {2,}/g, " ")
    .trim();
  return VISIBLE.test(line) ? line : "";
}

/** Finds any of these texts where it is not part of a longer word. Of two that match, the earlier in the list counts. */
export function wholeWords(words: readonly string[], flags: string): RegExp {
  const any = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${any})(?![\\p{L}\\p{N}])`, `${flags}u`);
}

/** `table[key]` for a key that came from outside, so that `__proto__` and `constructor` find nothing. */
export function lookUp<Value>(table: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

/** A number with its noun, as in "1 room" and "2 rooms". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
