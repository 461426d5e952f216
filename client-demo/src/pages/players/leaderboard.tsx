import type { JSX } from "preact";
import { Icon } from "#client/design/index.js";
import { gameCards } from "#client/common/games/registry.js";
import { address } from "#client/common/page/router.js";
import { useTitle } from "#client/common/page/title.js";
import { Ranking } from "./ranking.js";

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
      {shown && <Ranking key={shown.id} game={shown.id} />}
      <p class="muted small">Quick matches between people are rated, and so are matches that friends agree to rate.</p>
    </div>
  );
}
