import { existsSync } from "node:fs";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { checkArmy } from "#shared/games/skirmish/army/check.js";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { readyMadeArmies } from "#shared/games/skirmish/army/ready-made.js";
import { SIDES, type Side } from "#shared/games/skirmish/army/side.js";
import { catalogueOf, readArmyFile } from "#cli/army/army-file.js";
import type { ChosenLoadout } from "./view.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { Catalogue } from "#shared/games/skirmish/army/catalogue.js";
import { sideOfArmy } from "#shared/games/skirmish/army/muster.js";

const squeezed = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");

/** What `--army` names: a file, or a ready-made army by the start of its name. */
export async function chooseArmy(given: string, game: Game): Promise<Outcome<ChosenLoadout>> {
  const catalogue = catalogueOf(game);
  if (existsSync(given) || /[./\\]/.test(given)) {
    const read = await readArmyFile(given, catalogue);
    return read.ok ? chosen(catalogue, sideOfArmy(read.list, catalogue), () => read.list) : read;
  }
  const all = SIDES.flatMap((side) => readyMadeArmies(side, POINTS_LIMIT.usual).map(({ name }) => ({ side, name })));
  const [army, another] = all.filter(({ name }) => squeezed(name).startsWith(squeezed(given)));
  if (army && !another) {
    return chosen(catalogue, army.side, (limit) =>
      readyMadeArmies(army.side, limit, catalogue).find(({ name }) => name === army.name),
    );
  }
  const names = all.map(({ name, side }) => `${name} (${side})`).join(", ");
  return refuse("INVALID", `--army must be a file, or one of the ready-made armies: ${names}.`);
}

function chosen(
  catalogue: Catalogue | undefined,
  side: Side | undefined,
  listFor: (pointsLimit: number) => ArmyList | undefined,
): Outcome<ChosenLoadout> {
  return {
    ok: true,
    side,
    fit(options, seatSide) {
      const pointsLimit = Number(options.pointsLimit);
      const checked = checkArmy(listFor(pointsLimit), { side: seatSide, pointsLimit, catalogue });
      return checked.ok ? { ok: true, loadout: checked.list } : refuse(checked.code, `--army: ${checked.message}`);
    },
  };
}
