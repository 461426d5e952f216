import "./watch.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, CheckField, Icon, Panel } from "#client/design/index.js";
import { MessageScreen } from "#client/common/page/message-screen.js";
import { cardOf, gameCards } from "#client/common/games/registry.js";
import { address } from "#client/common/page/router.js";
import { useTitle } from "#client/common/page/title.js";
import { LiveMatchRow, RoomList } from "#client/common/room/room-rows.js";
import { useListedRooms } from "#client/common/session/listed-rooms.js";
import { Featured } from "./featured.js";

const PAGE_SIZE = 10;

function AllMatches({ game }: { game?: string }): JSX.Element {
  // A cursor leads only onwards, so the way back is the cursors so far.
  const [cursors, setCursors] = useState<string[]>([]);
  const [chosen, setVaried] = useState<boolean>();
  const [varied, hasChosen] = [chosen ?? true, chosen !== undefined];
  const list = useListedRooms({ game, phase: "playing", limit: PAGE_SIZE, cursor: cursors.at(-1), varied });
  // The buttons stay while the first page loads again, or the focus would go with them.
  const [hasPaged, setHasPaged] = useState(false);
  function turnTo(next: string[]): void {
    setHasPaged(true);
    setCursors(next);
  }
  function vary(wanted: boolean): void {
    setVaried(wanted);
    setCursors([]);
  }
  const next = list.page?.next;
  const isFirst = cursors.length === 0;
  const empty = isFirst ? "No public match is being played just now." : "The matches on this page have ended.";
  return (
    <Panel title="Live matches" icon="all-seeing-eye">
      <RoomList {...{ list, empty }} Row={LiveMatchRow} />
      {(hasChosen || Boolean(list.page?.leftOut)) && (
        <CheckField label="At most two matches for each player" value={varied} onChange={vary} />
      )}
      {(!isFirst || next || hasPaged) && (
        <nav class="row spread" aria-label="Pages">
          <Button why={isFirst ? "This is the first page." : null} onClick={() => turnTo(cursors.slice(0, -1))}>
            Newer
          </Button>
          <span class="muted small">Page {cursors.length + 1}</span>
          <Button why={next ? null : "This is the last page."} onClick={() => next && turnTo([...cursors, next])}>
            Older
          </Button>
        </nav>
      )}
    </Panel>
  );
}

function GameFilter({ game }: { game?: string }): JSX.Element {
  const { pathname } = address.value;
  return (
    <nav class="row" aria-label="Game">
      <a class="button" href={pathname} aria-current={game === undefined ? "page" : undefined}>
        All
      </a>
      {gameCards().map(({ id, title, icon }) => (
        <a key={id} class="button" href={`${pathname}?game=${id}`} aria-current={id === game ? "page" : undefined}>
          <Icon name={icon} /> {title}
        </a>
      ))}
    </nav>
  );
}

/** `/watch`: every public live match, beside a featured one. `/watch/featured` has that one alone, for a big screen. */
export function WatchPage({ isFeaturedOnly }: { isFeaturedOnly: boolean }): JSX.Element {
  const { search, searchParams } = address.value;
  const game = searchParams.get("game") || undefined;
  useTitle("Watch");
  if (game !== undefined && !cardOf(game)) {
    const all = (
      <a class="button primary" href="/watch">
        Watch all matches
      </a>
    );
    return (
      <MessageScreen icon="spider-web" title="No such game" actions={all}>
        The link names a game that is not played here.
      </MessageScreen>
    );
  }
  const otherView = (
    <a class="button quiet" href={(isFeaturedOnly ? "/watch" : "/watch/featured") + search}>
      {isFeaturedOnly ? "All matches" : "Big screen"}
    </a>
  );
  return (
    <div class="stack">
      <div class={isFeaturedOnly ? "sr-only" : "row spread"}>
        <h1>Watch</h1>
        {!isFeaturedOnly && <GameFilter game={game} />}
      </div>
      <div key={game} class={`watch ${isFeaturedOnly ? "big-screen" : ""}`}>
        <Featured game={game} tools={otherView} />
        {!isFeaturedOnly && <AllMatches game={game} />}
      </div>
      {!isFeaturedOnly && (
        <p>
          <a href="/replay">Play a replay from a file</a>
        </p>
      )}
    </div>
  );
}
