import { z } from "zod";
import { checkDefinition } from "./check-definition.js";
import type { GameDefinition } from "./definition.js";

export { z };
export type { BotTurn, Forecast } from "#shared/engine/driver/game.js";
export type { ActionContext, Chance, Context, GameDefinition, Seats } from "./definition.js";

/**
 * Checks a game and gives it its types. Make it a file's default export, and serve it with `duskhall serve --game FILE`.
 *
 * @example
 * export default defineGame({
 *   id: "race",
 *   seats: { runner: 2 },
 *   setup: () => ({ steps: 0 }),
 *   turn: ({ steps }) => ({ number: steps, seatIds: [`runner${(steps % 2) + 1}`] }),
 *   actions: {
 *     step: {
 *       run(state, _payload, ctx) {
 *         if (++state.steps === 9) ctx.end({ winners: [ctx.seatId], reason: "finished" });
 *       },
 *     },
 *   },
 *   board: (state) => state,
 * });
 */
export function defineGame<
  const Id extends string,
  State,
  Side extends string,
  Payloads,
  Board,
  Options extends z.ZodType | undefined = undefined,
  View = null,
  Events extends Record<string, z.ZodType> = Record<string, z.ZodType>,
>(
  game: GameDefinition<Id, State, Options, Side, Payloads, Board, View, Events>,
): GameDefinition<Id, State, Options, Side, Payloads, Board, View, Events> {
  checkDefinition(game as unknown);
  return game;
}
