import type { z } from "zod";
import type { Action, BotLevel, GameEvent, MatchResult, RoomState } from "../protocol/state.js";
import type { Outcome, Refusal } from "./outcome.js";
import type { SecretRandom } from "./secret-random.js";

/** All that the room engine knows of a game. Options, boards, secrets and loadouts are plain JSON. */
export interface Game<Options = unknown, Board = unknown, Secret = unknown, Loadout = unknown> {
  readonly id: string;
  /** The game's own options, with their defaults. The engine takes `turnSeconds`, `private` and `seed` out first. */
  readonly options: z.ZodType<Options>;
  /** The default clock. */
  readonly turnSeconds: number;
  /** Each action's payload, less the `roomId`, `commandId` and `turnNumber` that every action has. */
  readonly actions: Readonly<Record<string, z.ZodType<Record<string, unknown>>>>;
  /** Actions that any seated player may send whenever the match is on. They are no part of a turn. */
  readonly asides?: readonly string[];
  /** The sides that quick match fills, with the default options, and whether such a match is rated. */
  readonly quickMatch: { sides: readonly [string, string]; rated: boolean };
  /** The server offers the three levels; the arena offers all. Only `hard` may think for more than a millisecond or two. */
  readonly bots: Readonly<Record<BotLevel, Bot<Board>> & Record<string, Bot<Board>>>;

  seating(options: Options): Seating;
  /** Options that seat a group of this size, or as many of it as the game can. */
  optionsForGroup?(size: number): Record<string, unknown>;
  /** The options as viewers may see them, if some are secret. */
  publicOptions?(options: Options): Record<string, unknown>;
  /** Checks what a player brings with `ready` (its `army`). It stays secret, and comes back in `start`. */
  checkLoadout?(input: unknown, side: string, options: Options): Outcome<{ loadout: Loadout }>;
  /** A refusal that comes before the engine's own checks of the phase and the turn. */
  barred?(board: Board, seatId: string, event: string): Refusal | null;
  /** Whether a seat won a finished match, where that is not a matter of its side being the result's `winner`. */
  hasWon?(board: Board, seatId: string): boolean | undefined;

  start(setup: Setup<Options, Loadout>): { match: Match<Board, Secret>; events: GameEvent[] };
  /** Carries on from what `board()` and `secret()` gave, without changing either and without today's catalogue. */
  restore(board: Board, secret: Secret, options: Options): Match<Board, Secret>;
}

export interface Seating {
  /** How many seats each side has. */
  capacity: Record<string, number>;
  /** Whether play waits for every seat to be filled. If not, it starts once all who sit, and the host, are ready. */
  mustFill: boolean;
}

export interface Setup<Options, Loadout = unknown> {
  options: Options;
  /** Sorted by side, in the order of `capacity`, then by seat number. `loadout` is null if none was brought. */
  seats: { seatId: string; name: string; side: string; loadout: Loadout | null }[];
  /** The match's own generator. Keep its `save()` in the secret. */
  random: SecretRandom;
}

/** A match under way. It lives in memory and changes in place; the engine stores what `board` and `secret` give. */
export interface Match<Board = unknown, Secret = unknown> {
  /** Called only for a seat in `turn().seatIds` or for an aside, with a checked payload. A refusal changes nothing. */
  act(seatId: string, action: Action): Outcome<{ events: GameEvent[] }>;
  /** Every action that `act` would take from this seat, which is in `turn().seatIds`. Never empty. */
  legalActions(seatId: string): Action[];
  /** The clock ran out on all of `turn().seatIds`. The turn's number must move on, or the match end. */
  timeOut(): GameEvent[];
  /** Takes a seat out of the match, in or out of its turn. Refuses one that is out already. */
  withdraw(seatId: string, reason: "resignation" | "forfeit"): Outcome<{ events: GameEvent[] }>;
  /** Null once there is a result. The clock restarts whenever the number changes. */
  turn(): { number: number; seatIds: string[] } | null;
  result(): MatchResult | null;
  /**
   * What everyone may see, with a `status` sentence for the room list. Never change a value once it has been returned,
   * here or in `secret`. Return the same object again for a part that did not change, and diffing skips it.
   */
  board(): Board;
  /** All else that `restore` needs. It is stored, and never served. */
  secret(): Secret;
}

/** What a bot is given when it must act: no more than a player in that seat sees. */
export interface BotTurn<Board = unknown> {
  state: RoomState<Board> & { board: Board };
  seatId: string;
  /** The legal actions. Never empty. */
  actions: Action[];
  /** A number from 0 up to 1. Seeded, so that a seeded match repeats. */
  random(): number;
}

/** Declared through a method, so that a bot of one game's board fits where a bot of any board is kept. */
export type Bot<Board = unknown> = { choose(turn: BotTurn<Board>): Action }["choose"];
