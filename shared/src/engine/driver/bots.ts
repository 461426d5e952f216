import type { Bot, BotTurn, Game } from "./game.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { type Action, BOT_LEVELS, type BotLevel, type RoomState } from "#shared/engine/protocol/state.js";
import { lookUp } from "#shared/engine/core/text.js";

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

/** The bot that plays when this one is asked for. */
export function botFor<Name extends string>({ standIns = {} }: Pick<Game, "standIns">, asked: Name): Name | BotLevel {
  return lookUp(standIns, asked) ?? asked;
}

/** The bots that a lobby offers, the weakest first. */
export function botLevelsOf(game: Pick<Game, "bots" | "standIns">): BotLevel[] {
  return [...new Set(BOT_LEVELS.filter((level) => game.bots[level]).map((level) => botFor(game, level)))];
}
