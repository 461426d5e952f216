import { CATALOGUE, findUnit, findUpgrade } from "./catalogue.js";
import { nameInTitle } from "./list-line.js";
import type { ArmyList } from "./list.js";
import { pointsOf } from "./muster.js";

/** An army as plain text, fit to paste into a chat. `readArmyList` gives the same army back. */
export function writeArmyList({ name, units }: ArmyList, catalogue = CATALOGUE): string {
  const runs: { text: string; units: ArmyList["units"] }[] = [];
  for (const unit of units) {
    const upgrades = unit.upgrades.map((id) => findUpgrade(id, catalogue)?.name ?? id).join(", ");
    const text = `${findUnit(unit.id, catalogue)?.name ?? unit.id}${upgrades && ` with ${upgrades}`}`;
    const last = runs.at(-1);
    if (last?.text === text) last.units.push(unit);
    else runs.push({ text, units: [unit] });
  }
  return [
    `Army: ${nameInTitle(name) === name ? name : `"${name}"`}`,
    ...runs.map((run) => `${run.units.length}x ${run.text} (${pointsOf(run.units, catalogue)} pts)`),
    `Total: ${pointsOf(units, catalogue)} pts`,
    "",
  ].join("\n");
}
