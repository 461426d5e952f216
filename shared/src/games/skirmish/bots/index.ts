import { randomBot } from "#shared/engine/driver/bots.js";
import { greedyBot } from "./greedy.js";
import { BLUR, instinctiveBot } from "./instinctive.js";
import { searchingBot } from "./search.js";

/** The three levels, and two yardsticks for the arena. */
export const SKIRMISH_BOTS = {
  easy: instinctiveBot(BLUR.easy),
  normal: instinctiveBot(BLUR.normal),
  hard: searchingBot,
  random: randomBot,
  greedy: greedyBot,
};
