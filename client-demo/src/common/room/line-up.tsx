import { Fragment, type JSX } from "preact";
import { PlayerName, inReadingOrder } from "#client/design/index.js";

const ALL = new Intl.ListFormat("en");

interface Seated {
  name: string;
  side: string;
  registered?: true;
}

export function listed(names: string[]): string {
  return ALL.format(names.map(inReadingOrder));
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
