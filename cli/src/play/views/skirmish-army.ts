import { existsSync } from "node:fs";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { checkArmy } from "#shared/games/skirmish/army/check.js";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { readyMadeArmies } from "#shared/games/skirmish/army/ready-made.js";
import { SIDES, type Side } from "#shared/games/skirmish/army/side.js";
import { readArmyFile } from "#cli/army/army-file.js";
import type { ChosenLoadout } from "./view.js";

const squeezed = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");

/** What `--army` names: a file, or a ready-made army by the start of its name. */
export async function chooseArmy(given: string): Promise<Outcome<ChosenLoadout>> {
  if (existsSync(given) || /[./\\]/.test(given)) {
    const read = await readArmyFile(given);
    return read.ok ? chosen(read.side, () => read.list) : read;
  }
  const all = SIDES.flatMap((side) => readyMadeArmies(side, POINTS_LIMIT.usual).map(({ name }) => ({ side, name })));
  const [army, another] = all.filter(({ name }) => squeezed(name).startsWith(squeezed(given)));
  if (army && !another) {
    return chosen(army.side, (limit) => readyMadeArmies(army.side, limit).find(({ name }) => name === army.name));
  }
  const names = all.map(({ name, side }) => `${name} (${side})`).join(", ");
  return refuse("INVALID", `--army must be a file, or one of the ready-made armies: ${names}.`);
}

function chosen(side: Side, listFor: (pointsLimit: number) => ArmyList | undefined): Outcome<ChosenLoadout> {
  return {
    ok: true,
    side,
    fit(options, seatSide) {
      const pointsLimit = Number(options.pointsLimit);
      const checked = checkArmy(listFor(pointsLimit), { side: seatSide, pointsLimit });
      return checked.ok ? { ok: true, loadout: checked.list } : refuse(checked.code, `--army: ${checked.message}`);
    },
  };
}
