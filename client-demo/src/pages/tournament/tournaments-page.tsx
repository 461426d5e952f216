import "./tournament.css";
import type { JSX } from "preact";
import type { GameInfo } from "#sdk/index.js";
import { opposingSides } from "#shared/engine/protocol/tournament-sides.js";
import { Empty, Icon, Loading, Panel } from "#client/design/index.js";
import { useTitle } from "#client/common/page/title.js";
import { useFetched } from "#client/common/session/fetched.js";
import { TournamentList } from "#client/common/tournaments/tournament-list.js";
import { NewTournament } from "./new-tournament.js";

/** `/tournaments`: those that are on, and the form for a new one. */
export function TournamentsPage(): JSX.Element {
  useTitle("Tournaments");
  const games = useFetched<{ games: GameInfo[] }>("/api/games").value?.games.filter(
    ({ seats }) => seats === null || opposingSides(seats),
  );
  return (
    <div class="stack">
      <h1>
        <Icon name="trophy-cup" /> Tournaments
      </h1>
      <div class="tournament-columns">
        <Panel title="Run a tournament" icon="quill-ink">
          {!games && <Loading />}
          {games?.length === 0 && <Empty icon="spider-web">No game here sets one player against another.</Empty>}
          {games?.[0] && <NewTournament games={games} first={games[0]} />}
        </Panel>
        <Panel title="Yours and public ones" icon="wooden-door">
          <TournamentList />
        </Panel>
      </div>
    </div>
  );
}
