import { botTurn } from "#shared/bots/think.js";
import { GAMES } from "#shared/games.js";
import type { Action } from "#shared/protocol/state.js";
import type { BotRequest } from "#shared/room/table.js";

export default function think(request: BotRequest): Action | undefined {
  return GAMES.find(({ id }) => id === request.state.game)?.bots.hard(botTurn(request));
}
