import { randomBot } from "#shared/engine/driver/bots.js";
import { greedyBot } from "./greedy.js";
import { BLUR, instinctBot } from "./instinct.js";
import { searchingBot } from "./search.js";

/** The three levels, and two yardsticks for the arena. */
export const SKIRMISH_BOTS = {
  easy: instinctBot(BLUR.easy),
  normal: instinctBot(BLUR.normal),
  hard: searchingBot,
  random: randomBot,
  greedy: greedyBot,
};
