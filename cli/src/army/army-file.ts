import { checkArmy } from "#shared/games/skirmish/army/check.js";
import { type ReadList, readArmyList } from "#shared/games/skirmish/army/read-list.js";
import type { Side } from "#shared/games/skirmish/army/side.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";
import { readTextFile } from "#cli/common/read-text-file.js";
import type { Game } from "#shared/engine/driver/game.js";
import { CATALOGUE, type Catalogue } from "#shared/games/skirmish/army/catalogue.js";
import { sideOfArmy } from "#shared/games/skirmish/army/muster.js";

/** The army in a file: a list as people type it, or the JSON that `ready` takes. */
export async function readArmyFile(path: string, catalogue = CATALOGUE): Promise<Outcome<ReadList>> {
  const file = await readTextFile(path);
  if (!file.ok) return file;
  const read = /^\s*\{\s*"/.test(file.text) ? readJson(file.text, catalogue) : readArmyList(file.text, catalogue);
  return read.ok ? read : refuse(read.code, plainLine(`${path}: ${read.message}`));
}

/** The units and upgrades of a game that has armies. */
export function catalogueOf({ catalogue }: Pick<Game, "catalogue">): Catalogue | undefined {
  return catalogue?.units ? (catalogue as unknown as Catalogue) : undefined;
}

/** What a file brings to a game: an army, or for any other loadout its JSON. `side` is null if it suits any. */
export async function readLoadoutFile(
  path: string,
  game: Pick<Game, "catalogue">,
): Promise<Outcome<{ loadout: unknown; side: string | null }>> {
  const catalogue = catalogueOf(game);
  if (catalogue) {
    const read = await readArmyFile(path, catalogue);
    return read.ok ? { ok: true, loadout: read.list, side: sideOfArmy(read.list, catalogue) ?? null } : read;
  }
  const file = await readTextFile(path);
  if (!file.ok) return file;
  const json = parseJson(file.text);
  return json.ok
    ? { ok: true, loadout: json.value, side: null }
    : refuse(json.code, plainLine(`${path}: ${json.message}`));
}

function parseJson(text: string): Outcome<{ value: unknown }> {
  try {
    return { ok: true, value: JSON.parse(text) };
  } catch (error) {
    return refuse("INVALID", `The JSON is broken: ${(error as Error).message}`);
  }
}

function readJson(text: string, catalogue: Catalogue): Outcome<ReadList> {
  const json = parseJson(text);
  const checked = json.ok ? checkArmy(json.value, { pointsLimit: Infinity, catalogue }) : json;
  return checked.ok ? { ...checked, side: checked.side as Side, notes: [] } : checked;
}
