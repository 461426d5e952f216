/** The sides of a match of one player against one other, which may be the same. Null if the seats allow no such match. */
export function opposingSides(seats: Record<string, { min: number; max: number }>): [string, string] | null {
  const offered = Object.entries(seats).filter(([, { max }]) => max > 0);
  const needed = offered.flatMap(([side, { min }]) => Array<string>(min).fill(side));
  const [first, second, third] = needed.length < 2 ? offered.map(([side]) => side) : needed;
  return first === undefined || second === undefined || third !== undefined ? null : [first, second];
}
