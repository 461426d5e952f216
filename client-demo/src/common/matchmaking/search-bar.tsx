import type { JSX } from "preact";
import type { SearchStatus } from "#sdk/index.js";
import { Button, Icon } from "#client/design/index.js";
import { titleOf } from "#client/common/games/registry.js";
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

export function SearchBar(): JSX.Element | null {
  const status = search.value;
  if (!status || isSearchInDialog.value || address.value.pathname === `/room/${status.roomId}`) return null;
  return (
    <section class="offer" aria-label="Your search">
      <Icon name="crossed-swords" />
      <p>{status.roomId ? `A quick match is found: ${titleOf(status.game)}.` : <Searching status={status} />}</p>
      <div class="row">
        {status.roomId && (
          <a class="button primary" href={`/room/${status.roomId}`}>
            Go to the match
          </a>
        )}
        <Button onClick={cancelSearch}>Cancel</Button>
      </div>
    </section>
  );
}
