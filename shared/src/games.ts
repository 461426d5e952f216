import type { Game } from "./core/game.js";

/** Every game that the server, the arena and the terminal offer. */
export const GAMES: readonly Game[] = [];
