import type { Bot, BotTurn } from "./game.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import type { Action, RoomState } from "#shared/engine/protocol/state.js";

/** What a bot needs for one move, as plain JSON, so that it can cross to another thread. */
export interface BotRequest {
  state: RoomState;
  view: unknown;
  seatId: string;
  actions: Action[];
  seed: number;
}

/** A request as a bot's function takes it. */
export function botTurn({ state, view, seatId, actions, seed }: BotRequest): BotTurn {
  const random = new QuickRandom(seed);
  return { state: state as BotTurn["state"], view, seatId, actions, random: () => random.fraction() };
}

/** Any legal move, each as likely as the next. */
export const randomBot: Bot = ({ actions, random }) => actions[Math.floor(random() * actions.length)] as Action;
