import type { Game } from "#shared/engine/driver/game.js";
import { duelGame } from "./duel/game.js";
import { mansionGame } from "./mansion/game.js";
import { skirmishGame } from "./skirmish/game.js";

/** Every game that the server, the arena and the terminal offer. */
export const GAMES: readonly Game[] = [duelGame, skirmishGame, mansionGame];
