import { CATALOGUE, fightsFor } from "#shared/games/skirmish/army/catalogue.js";
import { STATS } from "#shared/games/skirmish/army/profile.js";
import { SIDES } from "#shared/games/skirmish/army/side.js";
import { inColumns } from "#cli/common/columns.js";

/** All that is on sale, in columns. */
export function catalogueText(catalogue = CATALOGUE): string {
  const sides = SIDES.map((side) => [
    [`${side} units`, "class", "points", ...STATS, "special rule"].map((heading) => heading.toUpperCase()),
    ...catalogue.units
      .filter((unit) => fightsFor(unit, side))
      .map((unit) => {
        return [unit.name, unit.class, unit.points, ...STATS.map((stat) => unit[stat]), unit.specialRule ?? ""];
      }),
  ]);
  const upgrades = catalogue.upgrades.map(({ name, points, description }) => [name, points, description]);
  const tables = [
    ...sides.map((rows) => inColumns(rows, [0, 1, STATS.length + 3])),
    inColumns([["UPGRADES", "POINTS", "EFFECT"], ...upgrades], [0, 2]),
  ];
  return tables.map((lines) => lines.join("\n")).join("\n\n");
}
