import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LeaderboardRow } from "#sdk/index.js";
import { Button, Empty, Icon, Loading, notify } from "#client/design/index.js";
import { gameCards } from "#client/common/games/registry.js";
import { fetchJson, useFetched } from "#client/common/session/fetched.js";
import { me } from "#client/common/session/session.js";
import { address } from "#client/common/page/router.js";
import { useTitle } from "#client/common/page/title.js";
import { PlayerLink } from "./profile.js";

interface Page {
  players: LeaderboardRow[];
  next: string | null;
}

function Ranking({ game }: { game: string }): JSX.Element {
  const path = `/api/leaderboard?game=${game}`;
  const { value: first, error } = useFetched<Page>(path);
  const [later, setLater] = useState<Page[]>([]);
  if (!first) return error ? <Empty icon="unplugged">{error.message}</Empty> : <Loading />;
  if (first.players.length === 0) {
    return <Empty icon="spider-web">Nobody is rated yet. One quick match puts your name here.</Empty>;
  }

  const { next } = later.at(-1) ?? first;
  // Ratings move between pages, so a player can be on two.
  const rows = new Map([first, ...later].flatMap(({ players }) => players).map((row) => [row.playerId, row]));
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
        <tbody>
          {Array.from(rows.values(), (row, index) => (
            <tr key={row.playerId}>
              <td>
                {index + 1} {index === 0 && <Icon name="crown" />}
              </td>
              <td>
                <PlayerLink {...row} /> {row.playerId === me.value?.playerId && <span class="tag">You</span>}
              </td>
              <td>
                <b>{Math.round(row.rating)}</b>
              </td>
              <td>{row.games}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {next !== null && <Button onClick={() => showMore(next)}>Show more</Button>}
    </>
  );
}

export function Leaderboard(): JSX.Element {
  const rated = gameCards().filter((card) => card.rated);
  const shown = rated.find(({ id }) => id === address.value.searchParams.get("game")) ?? rated[0];
  useTitle("Leaderboard");
  return (
    <div class="narrow-page stack">
      <div class="row spread">
        <h1>Leaderboard</h1>
        <nav class="row" aria-label="Game">
          {rated.map(({ id, title, icon }) => (
            <a
              key={id}
              class="button"
              href={`/leaderboard?game=${id}`}
              aria-current={id === shown?.id ? "page" : undefined}
            >
              <Icon name={icon} /> {title}
            </a>
          ))}
        </nav>
      </div>
      <div class="panel">{shown && <Ranking key={shown.id} game={shown.id} />}</div>
      <p class="muted small">Only quick matches between people are rated.</p>
    </div>
  );
}
