import type { Bot, BotTurn } from "../core/game.js";
import { QuickRandom } from "../core/random.js";
import type { Action } from "../protocol/state.js";
import type { BotRequest } from "../room/table.js";

/** A request as a bot's function takes it. */
export function botTurn({ state, seatId, actions, seed }: BotRequest): BotTurn {
  const random = new QuickRandom(seed);
  return { state: state as BotTurn["state"], seatId, actions, random: () => random.fraction() };
}

/** Any legal move, each as likely as the next. */
export const randomBot: Bot = ({ actions, random }) => actions[Math.floor(random() * actions.length)] as Action;
