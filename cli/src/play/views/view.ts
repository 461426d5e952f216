import type { Outcome } from "#shared/engine/core/outcome.js";
import type { Commentary } from "#shared/engine/driver/commentary.js";
import type { Action, RoomState } from "#shared/engine/protocol/state.js";
import type { Line } from "#cli/play/lines.js";
import type { Space } from "#cli/play/screen.js";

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
  /** The action that some lower-case words ask for, or null if they are no command of this game. */
  understand(words: string[], board: Board, seatId: string): Outcome<{ action: Action }> | null;
}
