import { UNITS, UPGRADES } from "#shared/army/catalogue.js";
import { STATS } from "#shared/army/profile.js";
import { SIDES } from "#shared/army/side.js";

/** All that is on sale, in columns. */
export function catalogueText(): string {
  const sides = SIDES.map((side) => [
    [`${side} units`, "class", "points", ...STATS, "special rule"].map((heading) => heading.toUpperCase()),
    ...UNITS.filter((unit) => unit.side === side).map((unit) => {
      return [unit.name, unit.class, unit.points, ...STATS.map((stat) => unit[stat]), unit.specialRule ?? ""];
    }),
  ]);
  const upgrades = UPGRADES.map(({ name, points, description }) => [name, points, description]);
  return [...sides, [["UPGRADES", "POINTS", "EFFECT"], ...upgrades]].map(inColumns).join("\n\n");
}

function inColumns(rows: (string | number)[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => String(row[column]).length));
  const padded = (cell: string | number, column: number): string =>
    typeof cell === "number" ? String(cell).padStart(width(column)) : cell.padEnd(width(column));
  return rows.map((row) => row.map(padded).join("  ").trimEnd()).join("\n");
}
