// Control codes, the marks that reverse the direction of the text around them, and halves of surrogate pairs.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** Someone's words as one plain line, safe to put on a terminal or in a log. */
export function plainLine(text: string): string {
  return text
    .replace(/[^\S\ufeff]/g, " ")
    .replace(UNPRINTABLE, "")
    .replace(/ {2,}/g, " ")
    .trim();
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
