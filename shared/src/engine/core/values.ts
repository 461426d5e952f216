/** A wrong value as an error message shows it. */
function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** The error for a value of the wrong kind, such as `A spell's power must be a number, not "9".` */
export function wrongType(what: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${what} must be ${expected}, not ${shown(value)}.`);
}

/** The name, which must be a string with something in it. */
export function checkedName(what: string, name: string): string {
  if (typeof name !== "string") throw wrongType(what, "a string", name);
  if (name === "") throw new RangeError(`${what} must not be empty.`);
  return name;
}

/** The number, which must pass the test that `expected` puts in words. */
export function checkedNumber(what: string, value: number, expected: string, fits: (value: number) => boolean): number {
  if (typeof value !== "number") throw wrongType(what, "a number", value);
  if (!fits(value)) throw new RangeError(`${what} must be ${expected}, not ${value}.`);
  return value;
}
