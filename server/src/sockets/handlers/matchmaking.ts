import { REQUESTS } from "#shared/engine/protocol/requests.js";
import type { Services } from "#server/services.js";
import { type Handlers, handler } from "./handler.js";

export function matchmakingHandlers({ rematches, quickMatch }: Services): Handlers {
  return {
    rematch: handler(REQUESTS.rematch, ({ connection, key }, { roomId, game }) =>
      rematches.ask(roomId, connection.player, game, key),
    ),
    quickMatch: handler(REQUESTS.quickMatch, ({ connection, key }, { game, as }) =>
      quickMatch.enter(connection, game, as, key),
    ),
    cancelQuickMatch: handler(REQUESTS.cancelQuickMatch, async ({ key }, _request, playerId) => {
      await quickMatch.queue.cancel(playerId, key);
      return { ok: true };
    }),
  };
}
