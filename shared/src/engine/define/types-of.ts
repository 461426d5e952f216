import type { z } from "zod";
import type { EngineEvent, GivenOptions } from "#shared/engine/protocol/game-types.js";
import type { GameEvent } from "#shared/engine/protocol/state.js";
import type { ActionFrom, Checked, EventFrom, Given } from "./definition.js";

declare const TYPES: unique symbol;

/** What `defineGame` has inferred. It exists only for the compiler. */
export interface Inferred<
  Id,
  State,
  Options,
  Side,
  Payloads,
  Board,
  View,
  Events,
  Saved = undefined,
  Loadout = undefined,
> {
  readonly [TYPES]?: {
    id: Id;
    options: GivenOptions<Given<Options>>;
    shownOptions: Checked<Options>;
    side: Side;
    action: ActionFrom<Payloads>;
    board: Board;
    view: View;
    event: string extends keyof Events ? GameEvent : EventFrom<Events> | EngineEvent;
    loadout: Loadout extends z.ZodType ? z.input<Loadout> & { name?: string } : undefined;
    saved: Checked<Saved>;
    secret: State;
  };
}

/** What `duelWith` and `skirmishWith` return. */
export interface Variant<Types extends { id: string }> {
  readonly id: Types["id"];
  readonly title: string;
  readonly basedOn: string;
  readonly [TYPES]?: Types & { saved: undefined; secret: never };
}

/** Anything that `defineGame`, `duelWith` or `skirmishWith` returns. */
export type DefinedGame = TypedGame & ({ setup: unknown } | { basedOn: string });

interface TypedGame {
  id: string;
  readonly [TYPES]?: {
    id: string;
    options: object;
    shownOptions: unknown;
    side: string;
    action: { event: string; payload: object };
    board: unknown;
    view: unknown;
    event: { type: string; message: string };
    loadout: unknown;
    saved: unknown;
    secret: unknown;
  };
}

/**
 * The types in a game: `id`, `options`, `side`, `action`, `board`, `view`, `event`, `loadout`, `saved`, and its state as `secret`.
 *
 * @example
 * type Board = TypesOf<typeof game>["board"];
 */
export type TypesOf<Game extends DefinedGame> = NonNullable<Game[typeof TYPES]>;
