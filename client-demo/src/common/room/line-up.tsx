import { Fragment, type JSX } from "preact";
import type { RoomState } from "#sdk/index.js";
import { PlayerName, inReadingOrder } from "#client/design/index.js";

const ALL = new Intl.ListFormat("en");
const MOST_NAMED = 3;

interface Seated {
  name: string;
  side: string;
  registered?: true;
}

export function listed(names: string[]): string {
  return ALL.format(names.map(inReadingOrder));
}

/** Whose turn it is, as anyone may be told. */
export function whoseTurn({ turn, seats, paused }: RoomState): string {
  const names = turn?.seatIds.flatMap((seatId) => seats[seatId]?.name ?? []) ?? [];
  if (paused) return "Paused";
  if (names.length === 0) return turn?.secret ? "A secret turn" : "Nobody is to move";
  return `Waiting for ${names.length > MOST_NAMED ? `${names.length} players` : listed(names)}`;
}

export function freeSeatsBySide(seats: Seated[], capacity: Record<string, number>): { side: string; count: number }[] {
  return Object.entries(capacity)
    .map(([side, most]) => ({ side, count: most - seats.filter((seat) => seat.side === side).length }))
    .filter(({ count }) => count > 0);
}

/** As `listed`, with registered names marked. */
export function NameList({ seats }: { seats: Seated[] }): JSX.Element {
  const parts = ALL.formatToParts(seats.map((_, at) => `${at}`));
  return (
    <>
      {parts.map(({ type, value }) =>
        type === "element" ? <PlayerName key={value} of={seats[Number(value)] as Seated} /> : value,
      )}
    </>
  );
}

function bySide(seats: Seated[], capacity: Record<string, number>): Seated[][] {
  const sides = Object.keys(capacity).map((side) => seats.filter((seat) => seat.side === side));
  return sides.filter((seated) => seated.length > 0);
}

/** Who plays whom, as in "Ada and Bo vs Cy", in the order of the room's sides. */
export function lineUp(seats: Seated[], capacity: Record<string, number>): string {
  return bySide(seats, capacity)
    .map((seated) => listed(seated.map(({ name }) => name)))
    .join(" vs ");
}

/** As `lineUp`, with registered names marked. */
export function LineUp({ seats, capacity }: { seats: Seated[]; capacity: Record<string, number> }): JSX.Element {
  return (
    <>
      {bySide(seats, capacity).map((seated, at) => (
        <Fragment key={at}>
          {at > 0 && " vs "}
          <NameList seats={seated} />
        </Fragment>
      ))}
    </>
  );
}
