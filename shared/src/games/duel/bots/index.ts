import type { Bot } from "#shared/engine/driver/game.js";
import type { DuelBoard } from "#shared/games/duel/board.js";
import { randomBot } from "#shared/engine/driver/bots.js";
import { greedyBot } from "./greedy.js";
import { instinctBot } from "./instinct.js";
import { searchingBot } from "./search.js";
import { SPELLS } from "#shared/games/duel/catalogue.js";

/** The duel's bots by name. */
export const DUEL_BOTS = {
  easy: instinctBot(20),
  normal: instinctBot(2),
  hard: searchingBot(SPELLS),
  random: randomBot,
  greedy: greedyBot,
} satisfies Record<string, Bot<DuelBoard>>;
