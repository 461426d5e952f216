import type { JSX } from "preact";
import type { Room, RoomState } from "#sdk/index.js";
import { Icon } from "#client/design/index.js";
import { LeavingSoon } from "./leaving-soon.js";
import { matchesElsewhere } from "./round-calls.js";

/** In the heading of a tournament's room or replay. */
export function RoundLink({ state: { tournament } }: { state: RoomState }): JSX.Element | null {
  if (!tournament) return null;
  return (
    <a class="tag round-link" href={`/tournament/${tournament.tournamentId}`}>
      <Icon name="trophy-cup" /> Round {tournament.round}
    </a>
  );
}

/** On the result of a tournament's match. If the next one is ready, its call leads on instead. */
export function WayBack({ room }: { room: Room }): JSX.Element {
  const path = `/tournament/${room.state.tournament?.tournamentId}`;
  return (
    <>
      <a class="button primary" href={path}>
        <Icon name="trophy-cup" /> Back to the tournament
      </a>
      {room.seatId !== null && matchesElsewhere.value.length === 0 && <LeavingSoon to={path} />}
    </>
  );
}
