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

/** Someone who sits in a match. A bot's `playerId` begins with `bot:`. */
export interface SeatOf<Side extends string = string, Loadout = unknown> {
  seatId: string;
  name: string;
  side: Side;
  playerId: string;
  /** What they brought, or else the schema's defaults. Null if it has none for some field. */
  loadout: Loadout | null;
}

/** What a game's handlers are given, beside its state. */
export interface Context<
  Options = unknown,
  Side extends string = string,
  Event = GameEvent,
  Timer = string,
  Saved = unknown,
  Loadout = unknown,
> {
  readonly options: Options;
  /** Those who sit now, by side and then by number. A seat's id is its side and a number from 1. */
  readonly seats: readonly SeatOf<Side, Loadout>[];
  readonly random: Chance;
  /** Milliseconds of play since the match began. It stands still in an outage or a pause. */
  readonly now: number;
  /** Others have yet to play this very match. */
  readonly isDaily: boolean;
  /** That player's saved data, to read and change in place. It is kept when they leave or the match ends. */
  saved(seatId: string): Saved;
  /** That seat can act no more, and the match goes on. */
  eliminate(seatId: string): void;
  /** Throws. The sender gets this error, and nothing changes. */
  refuse(code: string, message: string): never;
  /** Tells everyone, or only the seats named in `to`. */
  emit(event: Event, audience?: { to?: readonly string[] }): void;
  /** Starts or restarts one of the game's `timers`. */
  after(ms: number, name: Timer): void;
  cancel(name: Timer): void;
  /** Ends the match once this handler returns. No winners is a draw, unless everyone was `beatenBy` the game itself. */
  end(result: { winners: readonly string[]; reason: string; beatenBy?: string }): void;
}

/** What an action's `run` is given. */
export interface ActionContext<
  Options = unknown,
  Side extends string = string,
  Event = GameEvent,
  Timer = string,
  Saved = unknown,
  Loadout = unknown,
> extends Context<Options, Side, Event, Timer, Saved, Loadout> {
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
  Saved = z.ZodType,
  Loadout = z.ZodType,
> {
  id: Id;
  /** For the home page. The default is the id. */
  title?: string;
  description?: string;
  /** A `z.object` of the game's options. The lobby's form is made from it. */
  options?: Options;
  /** The names of options that only the rules see. */
  secretOptions?: readonly NoInfer<(keyof Checked<Options> & string) | (z.ZodType extends Options ? string : never)>[];
  /** A `z.object` with a default for each field: what the game keeps for each player from match to match. */
  saved?: Saved;
  /** What a player brings with `ready`, and may save. It is secret until the game shows it. */
  loadout?: {
    /** What one and several are called. `deck` and `decks` give `saveDeck`, `deleteDeck` and `listDecks`. */
    name: string;
    plural: string;
    /** A `z.object`. The lobby's form is made from it. */
    schema: Loadout;
    /** Why it does not suit this seat or these options, as a sentence. Nothing if it does. */
    check?(
      loadout: NoInfer<Checked<Loadout>>,
      seat: NoInfer<{ side: string; options: Checked<Options> }>,
    ): string | null | undefined | void;
  };
  /** Both are false by default in a game with `view`, where they would show a hand or undo a bad one. */
  allowSeed?: boolean;
  allowAbort?: boolean;
  seats: Sides | { of(options: Checked<Options>): Sides }["of"];
  /** By type, a `z.object` of an event's fields beside `type` and `message`. It types `emit` and the client's events. */
  events?: Events;

  setup(
    ctx: Context<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer, Checked<Saved>, Checked<Loadout>>,
  ): State;
  /** Who may act now: one seat, several or none. The clock restarts when `number` changes. */
  turn(state: NoInfer<State>): {
    number: number;
    seatIds: readonly string[];
    /** Others are not told who may act, who has acted or who ran out of time. */
    secret?: boolean;
    /** The clock of this turn, in place of the room's. */
    seconds?: number;
  };
  /** Each becomes an event that the seats in `turn` may send, or with `anytime` any seat that is still in the match. */
  actions: {
    [Each in keyof Payloads]: { payload?: Payloads[Each]; anytime?: boolean };
  } & {
    [Each in Name]: {
      anytime?: boolean;
      run(
        state: NoInfer<State>,
        payload: Checked<PayloadsOf<Name, Payloads>[Each]>,
        ctx: ActionContext<
          Checked<Options>,
          keyof Sides & string,
          EventFrom<Events>,
          Timer,
          Checked<Saved>,
          Checked<Loadout>
        >,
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
      run(
        state: NoInfer<State>,
        ctx: Context<
          Checked<Options>,
          keyof Sides & string,
          EventFrom<Events>,
          Timer,
          Checked<Saved>,
          Checked<Loadout>
        >,
      ): void;
    }["run"]
  >;
  /** The default clock. Without it there is none. */
  turnSeconds?: number;
  /** A chess clock as the default, in place of that. */
  bankSeconds?: number;
  incrementSeconds?: number;
  /** The clock ran out. Without this, the seats in `turn` lose. */
  timeOut?(
    state: NoInfer<State>,
    ctx: Context<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer, Checked<Saved>, Checked<Loadout>>,
  ): void;
  /** A seat resigned, or missed three turns in a row, and can act no more. Without this, it loses and the match ends. */
  withdraw?(
    state: NoInfer<State>,
    seatId: string,
    ctx: Context<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer, Checked<Saved>, Checked<Loadout>>,
  ): void;

  /** With this, a running match takes newcomers. The seat is in `ctx.seats` already, and may be refused. */
  join?(
    state: NoInfer<State>,
    seat: NoInfer<SeatOf<keyof Sides & string, Checked<Loadout>>>,
    ctx: Context<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer, Checked<Saved>, Checked<Loadout>>,
  ): void;
  /** With this, a seat can be left in a running match, with no loss. It is no longer in `ctx.seats`, and cannot be kept. */
  leave?(
    state: NoInfer<State>,
    seatId: string,
    ctx: Context<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer, Checked<Saved>, Checked<Loadout>>,
  ): void;
  /** A seat has been without a connection for `RECONNECT_SECONDS`, or is back. */
  presence?(
    state: NoInfer<State>,
    seatId: string,
    isOnline: boolean,
    ctx: Context<Checked<Options>, keyof Sides & string, EventFrom<Events>, Timer, Checked<Saved>, Checked<Loadout>>,
  ): void;
  /** Who hears this seat in the room's chat. With no seats, it cannot speak. */
  chat?(state: NoInfer<State>, seatId: string): "everyone" | readonly string[];
  /** A whole state that fits what this seat sees. It brings bots that search. */
  guess?(seen: {
    board: NoInfer<Board>;
    view: NoInfer<View>;
    seatId: string;
    random: Chance & (() => number);
  }): NoInfer<State>;
  /** The moves open to a seat that is in `turn`. It brings bots: ones that search, if the board is the whole state. */
  legalActions?(
    state: NoInfer<State>,
    seatId: string,
  ): readonly { event: Spelt<Listed, NoInfer<Name>>; payload?: object }[];
  /** `easy`, `normal`, `hard`, and any more for the arena. A level that is left out searches, or is played by another. */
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
