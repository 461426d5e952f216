import type { JSX } from "preact";
import type { DailyRow } from "#sdk/index.js";
import { PlayerName } from "#client/design/index.js";
import { me } from "#client/common/session/session.js";

/** A day's best scores, and once the day is over their replays. */
export function DayTable({ rows }: { rows: DailyRow[] }): JSX.Element {
  const hasReplays = rows.some(({ roomId }) => roomId !== undefined);
  return (
    <table class="daily-table">
      <thead>
        <tr>
          <th>Rank</th>
          <th>Player</th>
          <th>Score</th>
          {hasReplays && <th>Replay</th>}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={row.playerId}>
            <td>{index + 1}</td>
            <td>
              <a href={`/player/${encodeURIComponent(row.playerId)}`}>
                <PlayerName of={row} />
              </a>{" "}
              {row.playerId === me.value?.playerId && <span class="tag">You</span>}
            </td>
            <td>
              <b>{row.score}</b>
            </td>
            {hasReplays && (
              <td>
                <a href={`/replay/${row.roomId}`} aria-label={`Watch ${row.name}'s replay`}>
                  Watch
                </a>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
