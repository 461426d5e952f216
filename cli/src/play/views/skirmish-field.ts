import { distance, placeName } from "#shared/engine/core/place.js";
import { SIDES } from "#shared/games/skirmish/army/side.js";
import type { Cell, FieldUnit, SkirmishBoard } from "#shared/games/skirmish/board.js";
import { WOODS } from "#shared/games/skirmish/grid.js";
import { type Line, type Span, styled } from "#cli/play/lines.js";
import { signOf, unitsOf } from "./skirmish-signs.js";

const ROSTER_WIDTH = 28;
const NAME_WIDTH = 12;

/** The map, with `+` on the `marked` cells, and beside it both armies. It takes `mostRows`, or as many as the map. */
export function fieldLines(board: SkirmishBoard, mostRows: number, marked: Cell[] = []): Line[] {
  const columns = [...(board.terrain[0] ?? "")].map((_, col) => placeName({ row: 0, col }).charAt(0));
  const map: Line[] = [
    [styled("dim", `  ${columns.join(" ")}  `)],
    ...board.terrain.map((_, row): Line => [
      styled("dim", `${row + 1} `),
      ...columns.flatMap((_, col) => [ground(board, { row, col }, marked), " "]),
      " ",
    ]),
  ];
  const rosters = SIDES.map((side) => roster(board, unitsOf(board, side), Math.max(map.length, mostRows)));
  const height = Math.max(map.length, ...rosters.map(({ length }) => length));
  return Array.from({ length: height }, (_, row) => [
    ...(map[row] ?? [" ".repeat(2 * columns.length + 3)]),
    ...rosters.flatMap((lines) => lines[row] ?? [" ".repeat(ROSTER_WIDTH)]),
  ]);
}

function ground(board: SkirmishBoard, cell: Cell, marked: Cell[]): Span {
  const isHere = (other: Cell): boolean => distance(other, cell) === 0;
  const unit = Object.values(board.units).find((other) => other.health > 0 && isHere(other));
  if (unit) return signOf(board, unit);
  if (marked.some(isHere)) return styled("bold", "+");
  if (board.beacons.some(isHere)) return styled("yellow", "*");
  const terrain = board.terrain[cell.row]?.[cell.col] ?? " ";
  return terrain === WOODS ? styled("green", "^") : styled("dim", terrain);
}

/** An army that does not fit loses its dead, and then goes two to a line. */
function roster(board: SkirmishBoard, units: FieldUnit[], rows: number): Line[] {
  const listed = units.length <= rows ? units : units.filter(({ health }) => health > 0);
  if (listed.length <= rows) return listed.map((unit) => entry(board, unit, inFull(unit), ROSTER_WIDTH));
  const halves = listed.map((unit) => entry(board, unit, inBrief(unit), ROSTER_WIDTH / 2));
  const half = Math.ceil(halves.length / 2);
  return halves.slice(0, half).map((line, row) => [...line, ...(halves[half + row] ?? [" ".repeat(ROSTER_WIDTH / 2)])]);
}

function entry(board: SkirmishBoard, unit: FieldUnit, words: string, width: number): Line {
  const text = `${unit.ready ? ">" : " "}${words}`.padEnd(width - 1);
  return [signOf(board, unit), unit.ready ? text : styled("dim", text)];
}

function inFull(unit: FieldUnit): string {
  const figures = unit.health > 0 ? `${placeName(unit)} ${unit.health}/${unit.maxHealth}` : "dead";
  return `${unit.label.slice(0, NAME_WIDTH).padEnd(NAME_WIDTH)} ${figures}`;
}

function inBrief({ name, health }: FieldUnit): string {
  return `${name.slice(0, 7).padEnd(7)} ${health}`;
}
