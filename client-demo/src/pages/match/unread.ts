import { useLayoutEffect, useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { mutedPlayers } from "#client/design/preferences.js";
import { client } from "#client/common/session/session.js";

/** How many messages have come from others since the chat was last in sight. */
export function useUnread(room: Room, isInSight: boolean): number {
  const [seen, setSeen] = useState(() => new Set(room.messages.map(({ id }) => id)));
  const unseen = room.messages.filter(({ id }) => !seen.has(id));
  useLayoutEffect(() => {
    if (isInSight && unseen.length > 0) setSeen(new Set(room.messages.map(({ id }) => id)));
  });
  return unseen.filter(({ playerId }) => playerId !== client.playerId && !mutedPlayers.value.includes(playerId)).length;
}
