/** A square of a grid, counted from 0 at the top left. */
export interface Place {
  row: number;
  col: number;
}

/** In steps up, down, left and right, with nothing in the way. */
export function distance(one: Place, other: Place): number {
  return Math.abs(one.row - other.row) + Math.abs(one.col - other.col);
}

/** Just the position of something that has one. */
export function placeOf({ row, col }: Place): Place {
  return { row, col };
}

/** What players call a place: its column's letter and its row's number, with A1 at the top left. */
export function placeName({ row, col }: Place): string {
  return `${String.fromCharCode(65 + col)}${row + 1}`;
}
