import type { Action, GameEvent, Pause } from "./state.js";

/** What the compiler knows of a game. As it stands, it is any game at all. */
export interface GameTypes {
  id: string;
  /** As a host gives them. */
  options: object;
  /** As `state.options` shows them, with their defaults. */
  shownOptions: unknown;
  side: string;
  action: Action<object>;
  board: unknown;
  view: unknown;
  event: { type: string; message: string };
  loadout: unknown;
}

/** A game of which the compiler knows nothing. */
export interface UntypedGame extends GameTypes {
  options: Record<string, unknown>;
  action: Action;
  event: GameEvent;
}

/** The options that every room has, as a host gives them. */
export interface CommonOptions {
  turnSeconds?: number;
  bankSeconds?: number;
  incrementSeconds?: number;
  private?: boolean;
  seed?: number;
  rated?: boolean;
}

type WithCommon<Own> = Own & Omit<CommonOptions, keyof Own>;

/** A game's options and the common ones. Null stands for the default. */
export type GivenOptions<Own> = {
  [Name in keyof WithCommon<Own>]: WithCommon<Own>[Name] | null;
};

/** An action as it is written: a payload with no required field may be left out. */
export type Written<Move> = Move extends { event: infer Event; payload: infer Payload }
  ? Record<never, never> extends Payload
    ? { event: Event; payload?: Payload }
    : Move
  : never;

/** The events that the engine adds to those of every game. */
export type EngineEvent = { message: string } & (
  | { type: "seated" | "renamed" | "ready" | "noShow"; seatId: string }
  | { type: "unready" | "steppedAway"; seatId: string; reason?: string }
  | { type: "seatLeft"; seatId: string; playerId?: string; reason?: string }
  | { type: "hostChanged"; seatId: string; playerId: string; from: string }
  | { type: "playerRemoved"; seatId: string; playerId: string }
  | { type: "playerReadmitted"; playerId: string }
  | { type: "optionsChanged"; unreadied: string[] }
  | { type: "letDown" | "started" | "clockExtended" }
  | { type: "aborted"; by: "player" | "clock"; seatIds: string[] }
  | { type: "timedOut"; seatId: string; missed: number }
  | { type: "withdrew"; seatId: string; reason: "resignation" | "forfeit" }
  | { type: "paused"; reason: Pause["reason"] }
  | { type: "holiday"; seatId: string; until: number }
  | { type: "resumed" }
  | { type: "halted"; reason: string }
);
