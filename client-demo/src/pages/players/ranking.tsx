import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { LeaderboardRow } from "#sdk/index.js";
import { TO_SETTLE } from "#shared/engine/protocol/players.js";
import { Button, Empty, Icon, Loading, Panel, notify } from "#client/design/index.js";
import { fetchJson, useFetched } from "#client/common/session/fetched.js";
import { me } from "#client/common/session/session.js";
import { PlayerLink } from "./player-link.js";

interface Page {
  players: LeaderboardRow[];
  next: string | null;
}

function Table({ path, first }: { path: string; first: Page }): JSX.Element {
  const [later, setLater] = useState<Page[]>([]);
  const body = useRef<HTMLTableSectionElement>(null);
  const { next, players: latest } = later.at(-1) ?? first;
  // Ratings move between pages, so a player can be on two.
  const rows = new Map([first, ...later].flatMap(({ players }) => players).map((row) => [row.playerId, row]));
  useEffect(() => {
    // The button has just gone from under the focus.
    if (later.length > 0 && next === null)
      [...(body.current?.querySelectorAll("a") ?? [])].at(-latest.length || -1)?.focus();
  }, [later]);

  async function showMore(cursor: string): Promise<void> {
    const answer = await fetchJson<Page>(`${path}&cursor=${encodeURIComponent(cursor)}`);
    if (answer.ok) setLater([...later, answer.value]);
    else notify(answer.error.message);
  }
  return (
    <>
      <table class="ranking">
        <thead>
          <tr>
            <th>Rank</th>
            <th>Player</th>
            <th>Rating</th>
            <th>Matches</th>
          </tr>
        </thead>
        <tbody ref={body}>
          {Array.from(rows.values(), (row, index) => (
            <tr key={row.playerId}>
              <td>
                {row.provisional ? "–" : index + 1} {index === 0 && !row.provisional && <Icon name="crown" />}
              </td>
              <td>
                <PlayerLink {...row} /> {row.playerId === me.value?.playerId && <span class="tag">You</span>}
              </td>
              <td>{row.provisional ? `${row.rating}?` : <b>{row.rating}</b>}</td>
              <td>{row.games}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {next !== null && <Button onClick={() => showMore(next)}>Show more</Button>}
    </>
  );
}

/** One game's settled ratings, and below them the provisional ones, which are all that a new server has. */
export function Ranking({ game }: { game: string }): JSX.Element {
  const settledPath = `/api/leaderboard?game=${game}&established=true`;
  const provisionalPath = `/api/leaderboard?game=${game}&provisional=true`;
  const [settled, provisional] = [useFetched<Page>(settledPath), useFetched<Page>(provisionalPath)];
  const error = settled.error ?? provisional.error;
  if (!settled.value || !provisional.value) {
    return <div class="panel">{error ? <Empty icon="unplugged">{error.message}</Empty> : <Loading />}</div>;
  }
  const [hasSettled, hasProvisional] = [settled.value, provisional.value].map(({ players }) => players.length > 0);
  return (
    <>
      {!hasSettled && !hasProvisional && (
        <div class="panel">
          <Empty icon="spider-web">Nobody is rated yet. One quick match puts your name here.</Empty>
        </div>
      )}
      {hasSettled && (
        <Panel title="Settled ratings" icon="laurels-trophy">
          <Table path={settledPath} first={settled.value} />
        </Panel>
      )}
      {hasProvisional && (
        <Panel title="Provisional ratings" icon="hourglass">
          <p class="muted small">
            A rating is settled, and gets a rank, after {TO_SETTLE.matches} matches against at least{" "}
            {TO_SETTLE.opponents} different people who have played others.
          </p>
          <Table path={provisionalPath} first={provisional.value} />
        </Panel>
      )}
    </>
  );
}
