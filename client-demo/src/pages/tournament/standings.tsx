import type { JSX } from "preact";
import type { Tournament } from "#sdk/index.js";
import { Panel, PlayerName } from "#client/design/index.js";
import { client } from "#client/common/session/session.js";
import { isProjector } from "#client/common/tournaments/calls.js";
import { inHalves } from "#client/common/tournaments/words.js";
import type { Act } from "./follow-tournament.js";
import { RemoveEntrant, mayRemove } from "./remove-entrant.js";

const TIE_BREAKS = [
  ["buchholz", "Bh", "Buchholz"],
  ["sonnebornBerger", "SB", "Sonneborn-Berger"],
  ["wins", "W", "Wins"],
] as const;

export function Standings({ tournament, act }: { tournament: Tournament; act: Act }): JSX.Element {
  const ownId = isProjector.value ? null : client.playerId;
  return (
    <Panel title="Standings" icon="podium">
      <table class="tournament-standings">
        <thead>
          <tr>
            <th scope="col">#</th>
            <th scope="col">Name</th>
            <th scope="col">Points</th>
            {TIE_BREAKS.map(([field, short, title]) => (
              <th key={field} scope="col">
                <abbr title={title}>{short}</abbr>
              </th>
            ))}
            {mayRemove(tournament) && <td />}
          </tr>
        </thead>
        <tbody>
          {tournament.standings.map((row) => (
            <tr key={row.playerId} class={row.playerId === ownId ? "own" : ""}>
              <td>{row.rank}</td>
              <td>
                <PlayerName of={row} /> {row.playerId === ownId && <span class="tag">You</span>}{" "}
                {row.hasLeft && <span class="tag muted">Left</span>}
              </td>
              <td class="points">{inHalves(row.points)}</td>
              {TIE_BREAKS.map(([field]) => (
                <td key={field} class="muted">
                  {row[field]}
                </td>
              ))}
              {mayRemove(tournament) && (
                <td class="remove">
                  <RemoveEntrant {...{ tournament, row, act }} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">
        A win or a bye is 1 point, and a draw ½. Ties go by all the opponents' points (Bh), then by the beaten
        opponents' points and half the drawn ones' (SB), and then by wins (W).
      </p>
    </Panel>
  );
}
