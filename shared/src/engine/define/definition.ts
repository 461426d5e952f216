import type { z } from "zod";
import type { Spelt } from "#shared/engine/core/literals.js";
import type { BotTurn, DailyRules, Forecast } from "#shared/engine/driver/game.js";
import type { Written } from "#shared/engine/protocol/game-types.js";
import type { GameEvent } from "#shared/engine/protocol/state.js";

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
export interface Context<Options = unknown, Side extends string = string, Event = GameEvent, Timer = string> {
  readonly options: Options;
  /** By side, and then by number. A seat's id is its side and a number from 1. */
  readonly seats: readonly { seatId: string; name: string; side: Side }[];
  readonly random: Chance;
  /** Throws. The sender gets this error, and nothing changes. */
  refuse(code: string, message: string): never;
  /** Tells everyone, or only the seats named in `to`. */
  emit(event: Event, audience?: { to?: readonly string[] }): void;
  /** Starts or restarts one of the game's `timers`. */
  after(ms: number, name: Timer): void;
  cancel(name: Timer): void;
  /** Ends the match once this handler returns. No winners is a draw. */
  end(result: { winners: readonly string[]; reason: string }): void;
}

/** What an action's `run` is given. */
export interface ActionContext<
  Options = unknown,
  Side extends string = string,
  Event = GameEvent,
  Timer = string,
> extends Context<Options, Side, Event, Timer> {
  /** Who sent the action. */
  readonly seatId: string;
}

/** What a schema gives, or where there is no schema, an object with no fields. */
export type Checked<Schema> = Schema extends z.ZodType ? z.output<Schema> : Record<never, never>;
/** What a schema takes. */
export type Given<Schema> = Schema extends z.ZodType ? z.input<Schema> : Record<never, never>;

/** An object type with no fields would take any. */
type Fields<Payload> = Payload extends object
  ? [keyof Payload] extends [never]
    ? Record<string, never>
    : Payload
  : object;

/** The actions of a game, from the schemas of their payloads. */
export type ActionFrom<Payloads> = {
  [Name in keyof Payloads & string]: { event: Name; payload: Fields<Given<Payloads[Name]>> };
}[keyof Payloads & string];

/** The events of a game, from the schemas of their details. A game that declares none may emit any. */
export type EventFrom<Events> = string extends keyof Events
  ? GameEvent
  : { [Type in keyof Events & string]: { type: Type; message: string } & Checked<Events[Type]> }[keyof Events & string];

/** A bot. It returns its move, or nothing for the first legal one. If there is none, it waits. */
export type BotOf<Board, View, Move> = {
  choose(turn: Omit<BotTurn<Board>, "view" | "actions"> & { view: View; actions: Move[] }): Written<Move> | undefined;
}["choose"];

/** The names are inferred apart from the schemas, since the compiler learns nothing from actions that have only `run`. */
export type PayloadsOf<Name extends string, Payloads> = {
  [Each in Name]: Each extends keyof Payloads ? Payloads[Each] : undefined;
};

/** A game, as its author writes it. `State` is plain JSON, and secret: handlers change it in place. */
export interface GameDefinition<
  Id extends string = string,
  State = unknown,
  Options = z.ZodType,
  Sides extends Seats = Seats,
  Payloads = Record<string, z.ZodType>,
  Board = unknown,
  View = unknown,
  Events = Record<string, z.ZodType>,
  Timer extends string = string,
  Name extends string = string,
  Listed extends string = string,
> {
  id: Id;
  /** For the home page. The default is the id. */
  title?: string;
  description?: string;
  /** A `z.object` of the game's options. The lobby's form is made from it. */
  options?: Options;
  seats: Sides | { of(options: Checked<Options>): Sides }["of"];
  /** By type, a `z.object` of an event's fields beside `type` and `message`. It types `emit` and the client's events. */
  events?: Events;

  setup(ctx: Context<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer>): State;
  /** Who may act now: one seat, several or none. The clock restarts when `number` changes. */
  turn(state: NoInfer<State>): { number: number; seatIds: readonly string[] };
  /** Each becomes an event that the seats in `turn` may send. */
  actions: {
    [Each in keyof Payloads]: { payload?: Payloads[Each] };
  } & {
    [Each in Name]: {
      run(
        state: NoInfer<State>,
        payload: Checked<PayloadsOf<Name, Payloads>[Each]>,
        ctx: ActionContext<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer>,
      ): void;
    };
  };
  /** What everyone sees. A `status` sentence in it is shown in the list of rooms. */
  board(state: NoInfer<State>): Board;
  /** What one seat sees besides. */
  view?(state: NoInfer<State>, seatId: string): View;

  /** What `ctx.after` starts. A timer is nobody's move. */
  timers?: Record<
    Timer,
    {
      run(state: NoInfer<State>, ctx: Context<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer>): void;
    }["run"]
  >;
  /** The default clock. Without it there is none. */
  turnSeconds?: number;
  /** The clock ran out. Without this, the seats in `turn` lose. */
  timeOut?(state: NoInfer<State>, ctx: Context<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer>): void;
  /** A seat resigned, or missed three turns in a row, and can act no more. Without this, it loses and the match ends. */
  withdraw?(
    state: NoInfer<State>,
    seatId: string,
    ctx: Context<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer>,
  ): void;

  /** The moves open to a seat that is in `turn`. It brings a random bot with it. */
  legalActions?(
    state: NoInfer<State>,
    seatId: string,
  ): readonly { event: Spelt<Listed, NoInfer<Name>>; payload?: object }[];
  /** `easy`, `normal`, `hard`, and any more for the arena. A level that is left out is played by another. */
  bots?: Record<string, BotOf<NoInfer<Board>, NoInfer<View>, NoInfer<ActionFrom<PayloadsOf<Name, Payloads>>>>>;
  /** The side of each seat that quick match fills. */
  quickMatch?: { sides: readonly NoInfer<keyof Sides & string>[]; rated?: boolean };
  /** One match a day for one player, the same for everyone on a server. */
  daily?: DailyRules<NoInfer<Board>>;
  /** Who is winning: a weight for each side, or for each seat id. */
  outlook?(board: NoInfer<Board>): Forecast | null;

  /** Raise it when the shape of the state changes. The default is 1. */
  version?: number;
  /** Brings the state of a match that an earlier version stored up to date: change it in place, or return a new one. */
  migrate?(state: NoInfer<State>, fromVersion: number): NoInfer<State> | void;
  /** An ES module in a folder of its own, which is served. Its default export is `mount(element, room)`. */
  screen?: string | { href: string };
}
