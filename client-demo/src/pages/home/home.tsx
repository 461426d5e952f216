import "./home.css";
import type { JSX } from "preact";
import { BOT_LEVELS } from "#shared/engine/protocol/state.js";
import { soloLevel } from "#client/design/preferences.js";
import { gameCards } from "#client/common/games/registry.js";
import { YourGames } from "#client/common/my-rooms/your-games.js";
import { useTitle } from "#client/common/page/title.js";
import { CodeBox } from "./code-box.js";
import { DailyLinks } from "./daily-links.js";
import { GameTile } from "./game-tile.js";
import { Manor } from "./manor.js";
import { LiveMatches, OpenRooms } from "./room-lists.js";
import { TournamentsPanel } from "./tournaments-panel.js";

const COUNTS = ["One game", "Two games", "Three games"];

export function Home(): JSX.Element {
  const cards = gameCards();
  const hasBots = cards.some(({ lacks }) => !lacks?.bots);
  const games = COUNTS[cards.length - 1] ?? `${cards.length} games`;
  useTitle(`${games} by candlelight`);
  return (
    <div class="stack">
      <div class="welcome">
        <Manor />
        <h1>The hall is open</h1>
        <p class="muted">
          {games} by candlelight, against {hasBots ? "friends, strangers or bots" : "friends or strangers"}. No sign-up.
        </p>
      </div>
      <CodeBox />
      <YourGames />
      <div class="game-tiles">
        {cards.map((card) => (
          <GameTile key={card.id} card={card} />
        ))}
      </div>
      {cards.some(({ bots = BOT_LEVELS }) => bots.length > 1) && (
        <label class="row solo-level muted small">
          Difficulty when you press Play
          <select value={soloLevel.value} onChange={(event) => (soloLevel.value = event.currentTarget.value)}>
            {BOT_LEVELS.map((level) => (
              <option key={level}>{level}</option>
            ))}
          </select>
        </label>
      )}
      <DailyLinks />
      <div class="room-lists">
        <OpenRooms />
        <LiveMatches />
        <TournamentsPanel />
      </div>
    </div>
  );
}
