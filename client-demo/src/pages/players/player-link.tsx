import type { JSX } from "preact";
import { ERASED_NAME } from "#shared/engine/protocol/accounts.js";
import { PlayerName } from "#client/design/index.js";

interface PlayerLinkProps {
  playerId: string;
  name: string;
  registered?: true;
  bot?: boolean;
}

/** A name that leads to its profile. A bot and an erased player have none. */
export function PlayerLink({ playerId, bot, ...named }: PlayerLinkProps): JSX.Element {
  const text = <PlayerName class="player-name" of={named} />;
  return bot || named.name === ERASED_NAME ? text : <a href={`/player/${encodeURIComponent(playerId)}`}>{text}</a>;
}
