import type { JSX } from "preact";
import type { SearchStatus } from "#sdk/index.js";
import { Button, icon } from "#client/design/index.js";
import type { Call } from "#client/common/calls/calls.js";
import { titleOf } from "#client/common/games/registry.js";
import { myRooms } from "#client/common/my-rooms/my-rooms.js";
import { Countdown } from "#client/common/page/countdown.js";
import { address } from "#client/common/page/router.js";
import { minutesAndSeconds, useTicking } from "#client/common/page/time.js";
import { client } from "#client/common/session/session.js";
import { cancelSearch, isSearchInDialog, search } from "./search.js";

/** How long a search has run. It is negative while someone who keeps calling matches off is held back. */
export function useSecondsSearched(status: SearchStatus | null): number {
  useTicking();
  // This page's idea of the server's time runs a little behind it.
  const seconds = status ? Math.floor((client.serverNow() - status.since) / 1000) : 0;
  return seconds < -2 ? seconds : Math.max(0, seconds);
}

export function HeldBack({ since }: SearchStatus): JSX.Element {
  return (
    <>
      You have aborted or missed several quick matches in the last two hours, so your search begins in{" "}
      <Countdown deadline={since} />.
    </>
  );
}

function Searching({ status }: { status: SearchStatus }): JSX.Element {
  const seconds = useSecondsSearched(status);
  if (seconds < 0) return <HeldBack {...status} />;
  return (
    <>
      Looking for a quick match: {titleOf(status.game)}{" "}
      <span class="clock" role="timer" aria-live="off">
        {minutesAndSeconds(seconds)}
      </span>
    </>
  );
}

/** The quick matches that wait for this player to be ready, and their search. */
export function searchCalls(): Call[] {
  const status = search.value;
  const cancel = <Button onClick={cancelSearch}>Cancel</Button>;
  const call = { label: "Your search", icon: icon("crossed-swords") };
  const found = myRooms.value.flatMap(({ roomId, game, readyBy, tournamentId }): Call[] => {
    if (!readyBy || tournamentId || address.value.pathname === `/room/${roomId}`) return [];
    const actions = (
      <>
        <a class="button primary" href={`/room/${roomId}`}>
          Go to the match
        </a>
        {status?.roomId === roomId && cancel}
      </>
    );
    const text = `A quick match is found: ${titleOf(game)}.`;
    return [{ ...call, key: roomId, text, actions, deadline: readyBy, sound: "turn" }];
  });
  if (!status || status.roomId || isSearchInDialog.value) return found;
  return [...found, { ...call, key: "search", text: <Searching status={status} />, actions: cancel }];
}
