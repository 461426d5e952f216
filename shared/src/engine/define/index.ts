import { z } from "zod";
import { checkDefinition } from "./check-definition.js";
import type { GameDefinition, PayloadsOf, Seats } from "./definition.js";
import type { Inferred } from "./types-of.js";

export { z };
export type { BotTurn, Forecast } from "#shared/engine/driver/game.js";
export type { ActionContext, Chance, Context, GameDefinition, PayloadsOf, Seats } from "./definition.js";
export type { Inferred, TypesOf } from "./types-of.js";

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
  Sides extends Seats,
  Payloads,
  Board,
  Options extends z.ZodType | undefined = undefined,
  View = null,
  Events extends Record<string, z.ZodType> = Record<string, z.ZodType>,
  Timer extends string = never,
  Name extends string = never,
  Listed extends string = string,
  Saved extends z.ZodType | undefined = undefined,
  Loadout extends z.ZodType | undefined = undefined,
>(
  game: GameDefinition<Id, State, Options, Sides, Payloads, Board, View, Events, Timer, Name, Listed, Saved, Loadout>,
): GameDefinition<Id, State, Options, Sides, Payloads, Board, View, Events, Timer, Name, string, Saved, Loadout> &
  Inferred<Id, State, Options, keyof Sides & string, PayloadsOf<Name, Payloads>, Board, View, Events, Saved, Loadout> {
  checkDefinition(game as unknown);
  return game as GameDefinition<
    Id,
    State,
    Options,
    Sides,
    Payloads,
    Board,
    View,
    Events,
    Timer,
    Name,
    string,
    Saved,
    Loadout
  >;
}
