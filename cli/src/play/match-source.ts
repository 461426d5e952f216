import type { Outcome } from "#shared/engine/core/outcome.js";
import type { Action, RoomState } from "#shared/engine/protocol/state.js";

export interface MatchListener {
  /** The state may have changed, and these lines tell of it. */
  news(lines: string[]): void;
  closed(reason: string): void;
}

/** Where a match is held: in this process, or on a server. */
export interface MatchSource {
  readonly state: RoomState;
  /** Null for a spectator. */
  readonly seatId: string | null;
  /** What to tell someone who leaves before the end. */
  readonly farewell: string;
  /** The time on the clock by which its deadlines go. */
  now(): number;
  /** Also hands over the news so far. */
  listen(listener: MatchListener): void;
  act(action: Action): Promise<Outcome>;
  resign(): Promise<Outcome>;
  ready(): Promise<Outcome>;
  say(text: string): Promise<Outcome>;
  close(): void;
}
