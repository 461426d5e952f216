import { REQUESTS } from "#shared/engine/protocol/requests.js";
import type { Services } from "#server/services.js";
import { Connection } from "#server/sockets/connection.js";
import { type Handlers, handler } from "./handler.js";

export function playerHandlers({ rooms, players, online, myRooms }: Services): Handlers {
  online.onTold("renamed", (viewer, { name }) => {
    if (viewer instanceof Connection) viewer.name = name;
  });

  return {
    rename: handler(REQUESTS.rename, async ({ connection, key }, { name }, playerId) => {
      const player = { playerId, name: await players.rename(playerId, name, key) };
      connection.name = player.name;
      await online.tell(playerId, "renamed", { name: player.name });
      const lobbies = (await myRooms.list(playerId)).filter(
        ({ game, phase }) => phase === "lobby" && rooms.game(game).ok,
      );
      await Promise.all(lobbies.map(({ roomId }) => rooms.get(roomId).commit({ type: "rename", player }, null)));
      return { ok: true, name };
    }),
  };
}
