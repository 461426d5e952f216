import type { Bot } from "../../core/game.js";
import type { DuelBoard } from "../../duel/board.js";
import { randomBot } from "../think.js";
import { greedyBot } from "./greedy.js";

/** The duel's bots by name. */
export const DUEL_BOTS = {
  easy: greedyBot,
  normal: greedyBot,
  hard: greedyBot,
  random: randomBot,
  greedy: greedyBot,
} satisfies Record<string, Bot<DuelBoard>>;
