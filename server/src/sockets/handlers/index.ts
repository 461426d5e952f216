import type { Services } from "#server/services.js";
import { actionHandlers } from "./actions.js";
import type { Handler } from "./handler.js";
import { loadoutHandlers } from "./loadouts.js";
import { matchmakingHandlers } from "./matchmaking.js";
import { playerHandlers } from "./players.js";
import { roomHandlers } from "./rooms.js";

/** Every event that a client may send. */
export function eventHandlers(services: Services): Map<string, Handler> {
  const features = [
    actionHandlers(services),
    roomHandlers(services),
    matchmakingHandlers(services),
    playerHandlers(services),
    ...services.savedLoadouts.map(loadoutHandlers),
  ];
  return new Map(features.flatMap((handlers) => Object.entries(handlers)));
}
