const ALL = new Intl.ListFormat("en");

export function listed(names: string[]): string {
  return ALL.format(names);
}

/** Who plays whom, as in "Ada and Bo vs Cy". */
export function lineUp(seats: { name: string; side: string }[]): string {
  const sides = [...new Set(seats.map(({ side }) => side))];
  return sides.map((side) => listed(seats.filter((seat) => seat.side === side).map(({ name }) => name))).join(" vs ");
}
