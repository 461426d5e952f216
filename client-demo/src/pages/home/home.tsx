import "./home.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BOT_LEVELS } from "#shared/engine/protocol/state.js";
import { Button, Icon } from "#client/design/index.js";
import { soloLevel, lastRooms } from "#client/design/preferences.js";
import type { GameCard } from "#client/common/games/game-ui.js";
import { GAME_CARDS, titleOf } from "#client/common/games/registry.js";
import { announced, client, me } from "#client/common/session/session.js";
import { navigate } from "#client/common/page/router.js";
import { RulesButton } from "#client/common/games/rules-button.js";
import { useTitle } from "#client/common/page/title.js";
import { Manor } from "./manor.js";
import { QuickMatch, useFoundMatch } from "./quick-match.js";
import { LiveMatches, OpenRooms } from "./room-lists.js";

function GameTile({ card }: { card: GameCard }): JSX.Element {
  const [searching, setSearching] = useState(false);
  const [creating, setCreating] = useState(false);

  async function createRoom(): Promise<void> {
    setCreating(true);
    const created = await announced(client.createRoom(card.id));
    if (!created.ok) return setCreating(false);
    await client.send("switchSeat", { roomId: created.roomId, as: card.solo.as });
    navigate(`/room/${created.roomId}`);
  }

  return (
    <section class="panel game-tile" aria-label={card.title}>
      <div class="game-tile-head">
        <span class="medallion">
          <Icon name={card.icon} />
        </span>
        <div>
          <h2>{card.title}</h2>
          <p class="muted small">{card.facts}</p>
        </div>
      </div>
      <p>{card.blurb}</p>
      <div class="game-tile-actions">
        <a class="button primary" href={`/play/${card.id}`} aria-label={`Play ${card.title}`}>
          <Icon name="play-button" /> Play
        </a>
        <RulesButton card={card} />
        <Button icon="crossed-swords" onClick={() => setSearching(true)}>
          Quick match
        </Button>
        <Button icon="envelope" why={creating ? "The room is being made." : null} onClick={createRoom}>
          Invite a friend
        </Button>
      </div>
      {searching && <QuickMatch card={card} onClose={() => setSearching(false)} />}
    </section>
  );
}

export function Home(): JSX.Element {
  useTitle("Three games by candlelight");
  useFoundMatch();
  const unfinished = me.value && lastRooms.value[me.value.playerId];
  return (
    <div class="stack">
      <div class="welcome">
        <Manor />
        <h1>The hall is open</h1>
        <p class="muted">Three games by candlelight, against friends, strangers or bots. No sign-up.</p>
        {unfinished && (
          <a class="button" href={`/room/${unfinished.roomId}`}>
            <Icon name="hourglass" /> Back to your seat: {titleOf(unfinished.game)}
          </a>
        )}
      </div>
      <div class="game-tiles">
        {GAME_CARDS.map((card) => (
          <GameTile key={card.id} card={card} />
        ))}
      </div>
      <label class="row solo-level muted small">
        Difficulty when you press Play
        <select value={soloLevel.value} onChange={(event) => (soloLevel.value = event.currentTarget.value)}>
          {BOT_LEVELS.map((level) => (
            <option key={level}>{level}</option>
          ))}
        </select>
      </label>
      <div class="room-lists">
        <OpenRooms />
        <LiveMatches />
      </div>
    </div>
  );
}
