import type { Cell, Field, FieldUnit } from "./board.js";

export const SIZE = 9;
export const WOODS = "T";
export const ROCKS = "#";

export function terrainAt(field: Field, { row, col }: Cell): string | undefined {
  return field.terrain[row]?.[col];
}

export function unitAt(field: Field, { row, col }: Cell): FieldUnit | undefined {
  return field.units.find((unit) => unit.row === row && unit.col === col && unit.health > 0);
}
