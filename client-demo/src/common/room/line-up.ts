const ALL = new Intl.ListFormat("en");

export function listed(names: string[]): string {
  return ALL.format(names);
}

/** Who plays whom, as in "Ada and Bo vs Cy", in the order of the room's sides. */
export function lineUp(seats: { name: string; side: string }[], capacity: Record<string, number>): string {
  return Object.keys(capacity)
    .map((side) => listed(seats.filter((seat) => seat.side === side).map(({ name }) => name)))
    .filter((names) => names !== "")
    .join(" vs ");
}
