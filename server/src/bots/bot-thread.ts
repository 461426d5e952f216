import { botTurn } from "#shared/engine/driver/bots.js";
import { GAMES } from "#shared/games/index.js";
import type { Action } from "#shared/engine/protocol/state.js";
import type { BotRequest } from "#shared/engine/driver/bots.js";

export default function think(request: BotRequest): Action | undefined {
  return GAMES.find(({ id }) => id === request.state.game)?.bots.hard(botTurn(request));
}
