import { InvalidArgumentError } from "commander";

/** Reads a flag that must be a whole number: in a range, or with none given, in one that the game checks. */
export function wholeNumber(least = -Infinity, most = Infinity): (text: string) => number {
  return (text) => {
    const value = /^\s*[+-]?\d+\s*$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number${most === Infinity ? "" : ` from ${least} to ${most}`}.`);
  };
}
