import type { Cell, Field, FieldUnit } from "./board.js";
import { ROCKS, SIZE } from "./grid.js";

const FRIEND = 1;
const BARRIER = 2;
const SEEN = 4;
const CELLS = Array.from({ length: SIZE * SIZE }, (_, index) => ({ row: Math.floor(index / SIZE), col: index % SIZE }));
const NEIGHBOURS = CELLS.map(({ row, col }, index) => [
  ...(row > 0 ? [index - SIZE] : []),
  ...(col > 0 ? [index - 1] : []),
  ...(col < SIZE - 1 ? [index + 1] : []),
  ...(row < SIZE - 1 ? [index + SIZE] : []),
]);
// Shared between calls, since a searching bot asks thousands of times a move.
const marks = new Uint8Array(SIZE * SIZE);

/** The empty cells that a unit can move to, nearest first. It passes through friends, and only a flier passes more. */
export function destinations(field: Field, unit: FieldUnit): Cell[] {
  marks.fill(0);
  for (const other of field.units) {
    if (other.health > 0) marks[other.row * SIZE + other.col] = other.side === unit.side ? FRIEND : BARRIER;
  }
  const found: Cell[] = [];
  let edge = [unit.row * SIZE + unit.col];
  for (let step = 0; step < unit.speed; step++) {
    const next: number[] = [];
    for (const from of edge) {
      for (const index of NEIGHBOURS[from] as number[]) {
        if (marks[index] === SEEN) continue;
        const cell = CELLS[index] as Cell;
        const mark = field.terrain[cell.row]?.[cell.col] === ROCKS ? BARRIER : marks[index];
        marks[index] = SEEN;
        if (mark === 0) found.push(cell);
        if (mark !== BARRIER || unit.traits.flying) next.push(index);
      }
    }
    edge = next;
  }
  return found;
}
