import type { JSX } from "preact";
import type { Tournament, TournamentStanding } from "#sdk/index.js";
import { client } from "#client/common/session/session.js";
import { isProjector } from "#client/common/tournaments/round-calls.js";
import { AskFirst } from "./ask-first.js";
import type { Act } from "./follow-tournament.js";

export function mayRemove({ makerId, phase }: Tournament): boolean {
  return makerId === client.playerId && phase !== "finished" && !isProjector.value;
}

export function RemoveEntrant(props: {
  tournament: Tournament;
  row: TournamentStanding;
  act: Act;
}): JSX.Element | null {
  const { tournament, row, act } = props;
  if (!mayRemove(tournament) || (row.hasLeft && row.rank === null) || row.playerId === client.playerId) return null;
  const remove = (): unknown => act(client.tournaments.remove(tournament.tournamentId, row.playerId));
  return (
    <AskFirst action={`Remove ${row.name}`} short="✕" onYes={remove}>
      They get no place, cannot enter this tournament again, and lose any match that they are playing in it.
    </AskFirst>
  );
}
