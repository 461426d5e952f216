import type { MansionBoard } from "#shared/games/mansion/board.js";
import { neighbours } from "#shared/games/mansion/grid.js";
import type { MatchState } from "#client/common/games/game-ui.js";
import { isPlainlySafe, roomAt } from "./reading.js";

export function hint({ board, options }: MatchState<MansionBoard>, seatId: string): string | null {
  const me = board.players[seatId];
  if (!me) return null;
  if (me.fate !== "inside") return "You can still help: mark rooms for those who are inside.";
  if (me.moved) return "The round ends when everyone has moved. Meanwhile you can mark rooms.";
  if (board.rooms.flat().some((room) => room?.exit)) return "The exit has been found. Make for the green door.";
  const where = options.hasFloorplan ? "somewhere in the dark" : "along the outer wall";
  if (board.round === 1) return `The exit is ${where}. Choose a room next to you, or use the arrow keys.`;
  if (neighbours(board.size, me).some((place) => roomAt(board, place)?.monster?.roaming)) {
    return "A Wraith is roaming next door. Whispers count only its lair, which a cobweb shows.";
  }
  if (board.house === null) return "Monsters cost courage, and snacks restore it. Try the rooms that nobody has seen.";
  const clues = roomAt(board, me)?.clues;
  if (!clues) return "With no candle you get no clues. Keep to dotted rooms until you find a new one.";
  const { stir } = board.house;
  const isInDoubt = neighbours(board.size, me).some((place) => !roomAt(board, place) && !isPlainlySafe(board, place));
  if (stir && isInDoubt && clues.whispers > 0 && board.round % 3 === 0) {
    return "A wrong guess stirs the house, and hastens midnight. Work out where the lairs are first.";
  }
  if (stir && board.round === 2 && Object.keys(board.players).length > 1) {
    return "You share one map. Split up, and you will feel the draught sooner.";
  }
  if (clues.draught !== null && (clues.whispers === 0 || board.round % 2 === 0)) {
    return `The blue ${clues.draught} counts the steps to the exit. Go where it gets smaller.`;
  }
  if (clues.whispers > 0)
    return `The red ${clues.whispers} counts monsters' lairs in the four rooms around. A dotted room is safe.`;
  if (board.round >= board.house.midnight) return "It is past midnight, and every round costs courage. Hurry.";
  return `No whispers, so every room next door is safe. No draught, so the exit is over ${board.house.draughtRange} steps away.`;
}
