import type { JSX } from "preact";
import type { Room } from "#sdk/index.js";
import { Button, Panel, PlayerName } from "#client/design/index.js";
import { announced, client } from "#client/common/session/session.js";

/** Lets the host undo a removal. */
export function RemovedPlayers({ room }: { room: Room }): JSX.Element | null {
  const { removed = [], hostId, phase } = room.state;
  if (removed.length === 0 || hostId !== client.playerId || phase === "finished") return null;
  return (
    <Panel title="Removed players" icon="exit-door">
      <p class="muted small">They can watch, and cannot sit or chat, here or in this group's next matches.</p>
      <ul class="stack">
        {removed.map(({ playerId, name, registered }) => (
          <li key={playerId} class="row spread">
            <PlayerName class="player-name" of={{ name, registered }} />
            <Button label={`Let back in: ${name}`} onClick={() => announced(room.readmitPlayer(playerId))}>
              Let back in
            </Button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
