import type { Ending, Game } from "#shared/engine/driver/game.js";
import type { MatchResult, RoomState } from "#shared/engine/protocol/state.js";
import { outlookOf } from "./outlook.js";

/** An ending with the seats that won it. */
export function resultOf(
  game: Game | undefined,
  seats: RoomState["seats"],
  board: unknown,
  ending: Ending,
): MatchResult {
  const { winner, reason } = ending;
  const hasWon = (seatId: string): boolean => game?.hasWon?.(board, seatId) ?? seats[seatId]?.side === winner;
  return { winner, reason, winners: ending.winners ?? Object.keys(seats).filter(hasWon) };
}

/** A state with its `outlook` and `result.winners`, which stored format 1 did not keep. */
export function completed(game: Game | undefined, state: RoomState): RoomState {
  if (state.outlook !== undefined) return state;
  const { seats, board } = state;
  const result = state.result && resultOf(game, seats, board, state.result);
  return { ...state, result, outlook: game ? outlookOf(game, { seats, board, result }) : null };
}
