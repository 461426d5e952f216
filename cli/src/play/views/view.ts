import type { Outcome } from "#shared/engine/core/outcome.js";
import type { Commentary } from "#shared/engine/driver/commentary.js";
import type { Action, RoomState } from "#shared/engine/protocol/state.js";
import type { Line, Style } from "#cli/play/lines.js";
import type { Space } from "#cli/play/screen.js";

export const SIDE_STYLES = { hero: "cyan", enemy: "red", neutral: "yellow" } satisfies Record<string, Style>;

/** How one game looks in a terminal. */
export interface View<Board = unknown> {
  draw(board: Board, state: RoomState, seatId: string | null, space: Space): Line[];
  commentary?: Commentary<Board>;
  /** What to tell a player at the end, in place of "You won!" or "You lost." */
  fate?(board: Board, seatId: string, won: boolean): string | null;
  /** Absent if the game can only be watched. */
  controls?: Controls<Board>;
}

export interface Controls<Board> {
  welcome: string;
  /** The commands in one sentence. */
  summary: string;
  help(state: RoomState): string[];
  /** What some lower-case words ask for, or null if they are no command of this game. */
  understand(words: string[], board: Board, seatId: string): Understood | null;
  /** In a game whose turn has several steps: anything that changes when the player should see the board anew. */
  stepOfTurn?(board: Board): unknown;
}

/** An action to send, or something to show. */
export type Understood = Outcome<{ action: Action } | { explanation: Line[] }>;

export function asked(event: string, payload: Action["payload"]): Outcome<{ action: Action }> {
  return { ok: true, action: { event, payload } };
}

/** What a player has chosen to bring to a match. */
export interface ChosenLoadout {
  /** The side that it is meant for, unless it suits any. */
  side?: string;
  /** As `ready` takes it, for a seat on this side of a room with these options. */
  fit(options: Record<string, unknown>, side: string): Outcome<{ loadout: unknown }>;
}
