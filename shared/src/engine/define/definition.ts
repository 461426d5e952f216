import type { z } from "zod";
import type { BotTurn, Forecast } from "#shared/engine/driver/game.js";
import type { Action, GameEvent } from "#shared/engine/protocol/state.js";

/** How many sit on each side: a count, or a range. */
export type Seats<Side extends string = string> = Record<Side, number | { min: number; max: number }>;

/** Chance that players cannot predict. It is stored with the match, and repeats under the room's `seed`. */
export interface Chance {
  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number;
  /** A number from 0 up to, but not including, 1. */
  fraction(): number;
  /** A shuffled copy. */
  shuffle<Item>(items: readonly Item[]): Item[];
}

/** What a game's handlers are given, beside its state. */
export interface Context<Options = unknown, Side extends string = string, Event = GameEvent> {
  readonly options: Options;
  /** By side, and then by number. A seat's id is its side and a number from 1. */
  readonly seats: readonly { seatId: string; name: string; side: Side }[];
  readonly random: Chance;
  /** Throws. The sender gets this error, and nothing changes. */
  refuse(code: string, message: string): never;
  /** Tells everyone, or only the seats named in `to`. */
  emit(event: Event, audience?: { to?: readonly string[] }): void;
  /** Starts or restarts one of the game's `timers`. */
  after(ms: number, name: string): void;
  cancel(name: string): void;
  /** Ends the match once this handler returns. No winners is a draw. */
  end(result: { winners: readonly string[]; reason: string }): void;
}

export interface ActionContext<Options = unknown, Side extends string = string, Event = GameEvent> extends Context<
  Options,
  Side,
  Event
> {
  /** Who sent the action. */
  readonly seatId: string;
}

/** What a schema gives, or where there is no schema, an object with no fields. */
export type Checked<Schema> = Schema extends z.ZodType ? z.output<Schema> : Record<never, never>;
/** What a schema takes. */
export type Given<Schema> = Schema extends z.ZodType ? z.input<Schema> : Record<never, never>;

/** The actions of a game, from the schemas of their payloads. */
export type ActionFrom<Payloads> = {
  [Name in keyof Payloads & string]: { event: Name; payload: Given<Payloads[Name]> };
}[keyof Payloads & string];

/** The events of a game, from the schemas of their details. A game that declares none may emit any. */
export type EventFrom<Events> = string extends keyof Events
  ? GameEvent
  : { [Type in keyof Events & string]: { type: Type; message: string } & Checked<Events[Type]> }[keyof Events & string];

/** A game, as its author writes it. `State` is plain JSON, and secret: handlers change it in place. */
export interface GameDefinition<
  Id extends string = string,
  State = unknown,
  Options = z.ZodType,
  Side extends string = string,
  Payloads = Record<string, z.ZodType>,
  Board = unknown,
  View = unknown,
  Events = Record<string, z.ZodType>,
> {
  id: Id;
  /** For the home page. The default is the id. */
  title?: string;
  description?: string;
  /** A `z.object` of the game's options. The lobby's form is made from it. */
  options?: Options;
  seats: Seats<Side> | { of(options: Checked<Options>): Seats<Side> }["of"];
  /** By type, a `z.object` of an event's fields beside `type` and `message`. It types `emit` and the client's events. */
  events?: Events;

  setup(ctx: Context<Checked<Options>, Side, EventFrom<Events>>): State;
  /** Who may act now: one seat, several or none. The clock restarts when `number` changes. */
  turn(state: NoInfer<State>): { number: number; seatIds: readonly string[] };
  /** Each becomes an event that the seats in `turn` may send. */
  actions: {
    [Name in keyof Payloads]: {
      payload?: Payloads[Name];
      run(
        state: NoInfer<State>,
        payload: Checked<Payloads[Name]>,
        ctx: ActionContext<Checked<Options>, Side, EventFrom<Events>>,
      ): void;
    };
  };
  /** What everyone sees. A `status` sentence in it is shown in the list of rooms. */
  board(state: NoInfer<State>): Board;
  /** What one seat sees besides. */
  view?(state: NoInfer<State>, seatId: string): View;

  /** What `ctx.after` starts. A timer is nobody's move. */
  timers?: Record<
    string,
    { run(state: NoInfer<State>, ctx: Context<Checked<Options>, Side, EventFrom<Events>>): void }["run"]
  >;
  /** The default clock. Without it there is none. */
  turnSeconds?: number;
  /** The clock ran out. Without this, the seats in `turn` lose. */
  timeOut?(state: NoInfer<State>, ctx: Context<Checked<Options>, Side, EventFrom<Events>>): void;
  /** A seat resigned, or missed three turns in a row, and can act no more. Without this, it loses and the match ends. */
  withdraw?(state: NoInfer<State>, seatId: string, ctx: Context<Checked<Options>, Side, EventFrom<Events>>): void;

  /** The moves open to a seat that is in `turn`. It brings a random bot with it. */
  legalActions?(state: NoInfer<State>, seatId: string): readonly NoInfer<Action<unknown>>[];
  /** `easy`, `normal`, `hard`, and any more for the arena. A level that is left out is played by another. */
  bots?: Record<
    string,
    {
      choose(turn: BotTurn<NoInfer<Board>, NoInfer<View>> & { view: NoInfer<View> }): Action<unknown> | undefined;
    }["choose"]
  >;
  /** The side of each seat that quick match fills. */
  quickMatch?: { sides: readonly NoInfer<Side>[]; rated?: boolean };
  /** Who is winning: a weight for each side, or for each seat id. */
  outlook?(board: NoInfer<Board>): Forecast | null;

  /** Raise it when the shape of the state changes. The default is 1. */
  version?: number;
  /** Brings the state of a match that an earlier version stored up to date: change it in place, or return a new one. */
  migrate?(state: NoInfer<State>, fromVersion: number): NoInfer<State> | void;
  /** An ES module in a folder of its own, which is served. Its default export is `mount(element, room)`. */
  screen?: string | { href: string };
}
