import { type BotRequest, botTurn } from "#shared/engine/driver/bots.js";
import type { Action } from "#shared/engine/protocol/state.js";
import { type LoadedGame, loadGame } from "#server/games/load.js";

export interface BotJob {
  /** The game's `source`. */
  source: string;
  level: string;
  request: BotRequest;
}

const games = new Map<string, Promise<LoadedGame>>();

export default async function think({ source, level, request }: BotJob): Promise<Action | undefined> {
  if (!games.has(source)) games.set(source, loadGame(source));
  return (await games.get(source))?.bots[level]?.(botTurn(request));
}
