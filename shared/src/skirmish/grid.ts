import type { Cell, Field, FieldUnit } from "./board.js";

export const SIZE = 9;
export const WOODS = "T";
export const ROCKS = "#";

/** In steps up, down, left and right. Moves, ranges, auras and beacons all measure this way. */
export function distance(from: Cell, to: Cell): number {
  return Math.abs(from.row - to.row) + Math.abs(from.col - to.col);
}

export function terrainAt(field: Field, { row, col }: Cell): string | undefined {
  return field.terrain[row]?.[col];
}

export function unitAt(field: Field, { row, col }: Cell): FieldUnit | undefined {
  return field.units.find((unit) => unit.row === row && unit.col === col && unit.health > 0);
}

/** A1 is the top left cell. */
export function cellName({ row, col }: Cell): string {
  return `${String.fromCharCode(65 + col)}${row + 1}`;
}
