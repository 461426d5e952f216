import type { z } from "zod";
import type { Action, BotLevel, GameEvent, MatchResult, RoomState } from "#shared/engine/protocol/state.js";
import type { Outcome, Refusal } from "#shared/engine/core/outcome.js";
import type { SecretRandom } from "#shared/engine/chance/secret-random.js";
import type { Commentary } from "./commentary.js";

/** All that the room engine knows of a game. Options, boards, secrets and loadouts are plain JSON. */
export interface Game<Options = unknown, Board = unknown, Secret = unknown, Loadout = unknown> {
  readonly id: string;
  readonly title: string;
  readonly description?: string;
  /** The id of the built-in game whose rules it has, if it is that game with a host's catalogue. */
  readonly basedOn?: string;
  /** The game's own options, with their defaults. The engine takes those of every room out first. */
  readonly options: z.ZodType<Options>;
  /** The default clock. */
  readonly turnSeconds: number;
  /** The default chess clock, which comes before `turnSeconds`. */
  readonly bank?: { bankSeconds: number; incrementSeconds: number };
  /** Whether it comes from `defineGame`. Its rules can then ask for the time, and its seats do not show who has moved. */
  readonly isDefined?: boolean;
  /** Whether it runs on timers, and takes no clock from a room. */
  readonly keepsOwnTime?: boolean;
  /** Whether a seat may know what the others do not. */
  readonly hasViews?: boolean;
  /** Both are true by default. */
  readonly allowSeed?: boolean;
  readonly allowAbort?: boolean;
  /** Whether its matches have these members. */
  readonly has?: { join: boolean; leave: boolean; presence: boolean };
  /** What a player's saved data is today, with its defaults. Throws if it does not fit the game. */
  readonly readSaved?: (stored: unknown) => object;
  /** For `GET /api/games`. It is `publicOptions` that hides them. */
  readonly secretOptions?: readonly string[];
  /** Each action's payload, less the `roomId`, `commandId` and `turnNumber` that every action has. */
  readonly actions: Readonly<Record<string, z.ZodType<Record<string, unknown>>>>;
  /** Actions that any seated player may send whenever the match is on. They are no part of a turn. */
  readonly outOfTurnActions?: readonly string[];
  /** The side of each seat that quick match fills, with the default options, and whether such a match is rated. */
  readonly quickMatch?: { sides: readonly string[]; rated: boolean };
  /**
   * By name: none, or the three levels and any more for the arena. Of a built-in game's, only `hard` may think for more
   * than a millisecond or two.
   */
  readonly bots: Readonly<Record<string, Bot<Board>>>;
  /** For each level that it has no bot of its own for: the one that plays instead, and gives the seat its name. */
  readonly standIns?: Readonly<Record<string, BotLevel>>;
  /** The levels that the engine's own search plays. */
  readonly searching?: readonly string[];
  /** The hard bot for a step of a replay, where it must work out the legal actions itself. */
  readonly hint?: Bot<Board>;
  /** What a player may bring with `ready`. It stays secret, and comes back in `start`. */
  readonly loadout?: LoadoutRules<Options, Loadout>;
  /** One match a day for one player, the same for everyone on a server. */
  readonly daily?: DailyRules<Board>;
  /** The game's part of `GET /api/catalogue`. */
  readonly catalogue?: Readonly<Record<string, unknown>>;

  seating(options: Options): Seating;
  /** Options that seat a group of this size, or as many of it as the game can. */
  optionsForGroup?(size: number): Record<string, unknown>;
  /** The options as viewers may see them, if some are secret. */
  publicOptions?(options: Options): Record<string, unknown>;
  /** A refusal that comes before the engine's own checks of the phase and the turn. */
  barred?(board: Board, seatId: string, event: string): Refusal | null;
  /** Whether a seat won a finished match, where that is not a matter of its side being the result's `winner`. */
  hasWon?(board: Board, seatId: string): boolean | undefined;
  /** Who is winning, by the board alone. */
  outlook?(board: Board): Forecast | null;
  readonly commentary?: Commentary<Board>;
  /** It is raised when the shape of a match's secret changes. The default is 1. */
  readonly version?: number;
  /** The `version` of the game that stored this match. */
  versionOf?(secret: Secret): number;
  start(setup: Setup<Options, Loadout>): { match: Match<Board, Secret>; events: MatchEvent[] };
  /** Carries on from what `board()` and `secret()` gave, without changing either and without today's catalogue. */
  restore(board: Board, secret: Secret, options: Options): Match<Board, Secret>;
}

export interface DailyRules<Board = unknown> {
  readonly title: string;
  /** The player's side. With these options the match must start with them alone. */
  readonly side: string;
  readonly options?: Readonly<Record<string, unknown>>;
  /** What a finished match is worth: a whole number from 0 to 999,999, or null if it was not won. */
  score(board: Board, seatId: string): number | null;
  /** One line on how it went, to paste into a chat. It must tell nothing to those who have yet to play. */
  summary(board: Board, seatId: string): string;
}

export interface LoadoutRules<Options = unknown, Loadout = unknown> {
  /** What the game calls one and several. They name fields and events: `deck` gives `saveDeck` and `listDecks`. */
  readonly name: string;
  readonly plural: string;
  /** From which a form can be made. */
  readonly schema?: z.ZodType;
  /** With no seat it is being saved, and need only suit some room. Its `name` tells it from the player's others. */
  check(input: unknown, seat?: { side: string; options: Options }): Outcome<{ loadout: Loadout & { name: string } }>;
}

export interface Seating {
  /** How many seats each side has. */
  capacity: Record<string, number>;
  /** Whether play waits for every seat to be filled. If not, it starts once all who sit, and the host, are ready. */
  mustFill: boolean;
  /** If not, how many each side needs. */
  minimum?: Record<string, number>;
}

/** What a game says of who is winning. The engine rounds the chances, and fills in the rest where it is left out. */
export interface Forecast {
  chances: Record<string, number>;
  leader?: string | null;
  message?: string;
}

/** How a match ended. Without `winners`, they follow from `winner` and `hasWon`. */
export type Ending = Omit<MatchResult, "winners"> & { winners?: string[] };

/** An event, which with `onlyFor` goes to those seats alone. */
export type MatchEvent = GameEvent & { onlyFor?: string[] };

/** Starts or restarts a timer, or with null stops it. */
export type TimerOrder = [name: string, ms: number | null];

export interface Seated<Loadout = unknown> {
  seatId: string;
  name: string;
  side: string;
  playerId?: string;
  /** Null if none was brought. */
  loadout: Loadout | null;
}

/** What a room tells a match before each call. None of it is stored with the match. */
export interface Surroundings {
  /** Milliseconds of play since the match began. */
  now: number;
  /** Sorted by side, in the order of `capacity`, then by seat number. */
  seats: Seated[];
  /** By player id. */
  saved: Readonly<Record<string, { data?: unknown }>>;
  isDaily: boolean;
  /** Whether a seat that would lose may leave instead. */
  isLeavable: boolean;
}

export interface Setup<Options, Loadout = unknown> extends Partial<Surroundings> {
  options: Options;
  seats: Seated<Loadout>[];
  /** The match's own generator. Keep its `save()` in the secret. */
  random: SecretRandom;
  /** Others have yet to play this very match, so its end should reveal no more than play did. */
  isDaily?: boolean;
}

/** Who may act. The clock restarts whenever the number changes. */
export interface MatchTurn {
  number: number;
  seatIds: string[];
  secret?: boolean;
  seconds?: number;
}

/** A match under way. It lives in memory and changes in place; the engine stores what `board` and `secret` give. */
export interface Match<Board = unknown, Secret = unknown> {
  /** Called only for a seat in `turn().seatIds` or for an out-of-turn action, with a checked payload. A refusal changes nothing. */
  act(seatId: string, action: Action): Outcome<{ events: MatchEvent[] }>;
  /** Every action that `act` would take from this seat, which is in `turn().seatIds`. Empty if the game cannot say. */
  legalActions(seatId: string): Action[];
  /** The clock ran out on all of `turn().seatIds`. */
  timeOut(): MatchEvent[];
  /** Takes a seat out of the match, in or out of its turn. Refuses one that is out already, and no other if it `isFinal`. */
  withdraw(seatId: string, reason: "resignation" | "forfeit", isFinal?: boolean): Outcome<{ events: MatchEvent[] }>;
  /** Null once there is a result. */
  turn(): MatchTurn | null;
  result(): Ending | null;
  /**
   * What everyone may see, with a `status` sentence for the room list. Never change a value once it has been returned,
   * here or in `secret`. Return the same object again for a part that did not change, and diffing skips it.
   */
  board(): Board;
  /** All else that `restore` needs. It is stored, and never served. */
  secret(): Secret;

  /** What one seat sees beside the board. As with `board`, it is never changed once returned. */
  view?(seatId: string): unknown;
  /** What has been asked of the timers since the last call. */
  takeTimerOrders?(): TimerOrder[];
  /** A timer has run out. */
  fire?(name: string): MatchEvent[];
  /** For a game in which one turn may hold any number of moves: it keeps a bot's dice from repeating. */
  movesMade?(): number;
  /** Comes before any other call. */
  enter?(surroundings: Surroundings): void;
  /** The seats that have not left. */
  seatIds?(): string[];
  /** The newcomer is among the surroundings' seats already. */
  join?(seatId: string): Outcome<{ events: MatchEvent[] }>;
  leave?(seatId: string): MatchEvent[];
  presence?(seatId: string, isOnline: boolean): MatchEvent[];
  /** The seats that hear this one in the chat. Null if everyone does, and spectators too. */
  hearers?(seatId: string): string[] | null;
  /** Changes the saved data as if everyone left now, and nothing else. */
  cashOut?(): void;
  /** By player id: the saved data that has changed since the last call. */
  takeSaved?(): Record<string, unknown> | null;
}

/** What a bot is given when it must act: no more than a player in that seat sees. */
export interface BotTurn<Board = unknown, View = unknown> {
  state: RoomState<Board> & { board: Board };
  /** What this seat alone sees. Null in a game with no views. */
  view?: View;
  seatId: string;
  /** The legal actions. Empty only in an outside game that lists none. */
  actions: Action[];
  /** A number from 0 up to 1. Seeded, so that a seeded match repeats. */
  random(): number;
}

/** Declared through a method, so that a bot of one game's board fits where a bot of any board is kept. */
export type Bot<Board = unknown> = {
  /** A long search stops early once it `isLate`. */
  choose(turn: BotTurn<Board>, isLate?: () => boolean): Action;
}["choose"];
