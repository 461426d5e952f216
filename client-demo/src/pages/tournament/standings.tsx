import type { JSX } from "preact";
import type { Tournament, TournamentStanding } from "#sdk/index.js";
import { Panel, PlayerName } from "#client/design/index.js";
import { client } from "#client/common/session/session.js";
import { isProjector } from "#client/common/tournaments/round-calls.js";
import { inHalves } from "#client/common/tournaments/words.js";
import type { Act } from "./follow-tournament.js";
import { InTurn } from "./in-turn.js";
import { RemoveEntrant, mayRemove } from "./remove-entrant.js";

type Column = [field: "buchholz" | "sonnebornBerger" | "wins" | "seed", short: string, title: string];

const BERGER: Column = ["sonnebornBerger", "SB", "Sonneborn-Berger"];
const WINS: Column = ["wins", "W", "Wins"];
const SCORING = "A win or a bye is 1 point, and a draw ½.";
const BY_FORMAT: Record<Tournament["format"], [Column[], about: string]> = {
  swiss: [
    [["buchholz", "Bh", "Buchholz"], BERGER, WINS],
    `${SCORING} Ties go by the opponents' points (Bh), then by those weighed by the score against each (SB), and then by wins (W). Unplayed rounds count by FIDE's rules.`,
  ],
  roundRobin: [
    [BERGER, WINS],
    `${SCORING} Ties go by the matches between those who are tied, then by the opponents' points weighed by the score against each (SB), and then by wins (W). Whoever misses over half is struck out, with all their results.`,
  ],
  knockout: [[["seed", "Seed", "Seed, by rating"], WINS], "Those who went out in the same round share a place."],
};

function tagOf(
  { rank, hasLeft, isAway, isKnockedOut }: TournamentStanding,
  isOver: boolean,
): string | false | undefined {
  return rank === null ? "No place" : hasLeft ? "Left" : !isOver && (isKnockedOut ? "Out" : isAway && "Away");
}

export function Standings({ tournament, act }: { tournament: Tournament; act: Act }): JSX.Element {
  const ownId = isProjector.value ? null : client.playerId;
  const [columns, about] = BY_FORMAT[tournament.format];
  const isOver = tournament.phase === "finished";
  const hasPoints = tournament.format !== "knockout";
  return (
    <Panel title="Standings" icon="podium">
      <InTurn label="All places">
        <table class="tournament-standings">
          <thead>
            <tr>
              <th scope="col">#</th>
              <th scope="col">Name</th>
              {hasPoints && <th scope="col">Points</th>}
              {columns.map(([field, short, title]) => (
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
                <td>{row.rank ?? "–"}</td>
                <td>
                  <PlayerName of={row} /> {row.playerId === ownId && <span class="tag">You</span>}{" "}
                  {tagOf(row, isOver) && <span class="tag muted">{tagOf(row, isOver)}</span>}
                </td>
                {hasPoints && <td class="points">{inHalves(row.points)}</td>}
                {columns.map(([field]) => (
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
      </InTurn>
      {!isProjector.value && <p class="muted small">{about}</p>}
    </Panel>
  );
}
