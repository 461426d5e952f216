const Z_95 = 1.959964;

/** A share from 0 to 1, with its 95% Wilson score interval. With nothing counted, `rate` is null. */
export interface Rate {
  count: number;
  of: number;
  rate: number | null;
  low: number;
  high: number;
}

/** How a list of numbers is spread. */
export interface Spread {
  median: number;
  mean: number;
  least: number;
  most: number;
}

const rounded = (value: number): number => Number(value.toFixed(4));

export function rateOf(count: number, of: number): Rate {
  if (of === 0) return { count, of, rate: null, low: 0, high: 1 };
  const rate = count / of;
  const pull = Z_95 ** 2 / of;
  const centre = (rate + pull / 2) / (1 + pull);
  const margin = (Z_95 * Math.sqrt((rate * (1 - rate)) / of + pull / (4 * of))) / (1 + pull);
  return { count, of, rate: rounded(rate), low: rounded(Math.max(0, centre - margin)), high: rounded(centre + margin) };
}

/** Null for an empty list. */
export function spreadOf(values: number[]): Spread | null {
  if (values.length === 0) return null;
  const sorted = values.toSorted((one, other) => one - other);
  const at = (index: number): number => sorted[index] as number;
  const middle = (sorted.length - 1) / 2;
  return {
    median: rounded((at(Math.floor(middle)) + at(Math.ceil(middle))) / 2),
    mean: rounded(sorted.reduce((sum, value) => sum + value) / sorted.length),
    least: rounded(at(0)),
    most: rounded(at(sorted.length - 1)),
  };
}
