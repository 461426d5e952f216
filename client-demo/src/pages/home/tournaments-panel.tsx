import type { JSX } from "preact";
import { Loading, Panel } from "#client/design/index.js";
import { lazily } from "#client/common/page/lazily.js";

const TournamentList = lazily(
  async () => (await import("#client/common/tournaments/tournament-list.js")).TournamentList,
  <Loading />,
);

export function TournamentsPanel(): JSX.Element {
  return (
    <Panel title="Tournaments" icon="trophy-cup" aside={<a href="/tournaments">Run your own</a>}>
      <TournamentList most={5} />
    </Panel>
  );
}
