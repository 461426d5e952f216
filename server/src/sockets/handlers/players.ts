import { REQUESTS } from "#shared/engine/protocol/requests.js";
import type { Services } from "#server/services.js";
import { type Handlers, handler } from "./handler.js";

export function playerHandlers({ rooms, players }: Services): Handlers {
  return {
    rename: handler(REQUESTS.rename, async ({ connection, key }, { name }, playerId) => {
      connection.name = await players.rename(playerId, name, key);
      for (const [roomId, audience] of connection.audiences) {
        if (audience.room.stored?.record.state.phase !== "lobby") continue;
        await rooms.get(roomId).commit({ type: "rename", player: connection.player }, null);
      }
      return { ok: true, name };
    }),
  };
}
