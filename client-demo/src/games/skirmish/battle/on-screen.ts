import type { Cell } from "#shared/games/skirmish/board.js";
import { SIZE } from "#shared/games/skirmish/grid.js";

/** Where a cell is drawn, counted from the top left. */
export function onScreen({ row, col }: Cell, flipped: boolean): Cell {
  return flipped ? { row: SIZE - 1 - row, col: SIZE - 1 - col } : { row, col };
}
