import { randomBot } from "#shared/engine/driver/bots.js";
import { greedyBot } from "./greedy.js";
import { instinctiveBot } from "./instinctive.js";
import { searchingBot } from "./search.js";

/** The three levels, and two yardsticks for the arena. */
export const SKIRMISH_BOTS = {
  easy: instinctiveBot(60),
  normal: instinctiveBot(10),
  hard: searchingBot,
  random: randomBot,
  greedy: greedyBot,
};
