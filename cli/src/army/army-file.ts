import { checkArmy } from "#shared/games/skirmish/army/check.js";
import { type ReadList, readArmyList } from "#shared/games/skirmish/army/read-list.js";
import type { Side } from "#shared/games/skirmish/army/side.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";
import { readTextFile } from "#cli/common/read-text-file.js";

/** The army in a file: a list as people type it, or the JSON that `ready` takes. */
export async function readArmyFile(path: string): Promise<Outcome<ReadList>> {
  const file = await readTextFile(path);
  if (!file.ok) return file;
  const read = /^\s*\{\s*"/.test(file.text) ? readJson(file.text) : readArmyList(file.text);
  return read.ok ? read : refuse(read.code, plainLine(`${path}: ${read.message}`));
}

function readJson(text: string): Outcome<ReadList> {
  let input: unknown;
  try {
    input = JSON.parse(text);
  } catch (error) {
    return refuse("INVALID", `The JSON is broken: ${(error as Error).message}`);
  }
  const checked = checkArmy(input, { pointsLimit: Infinity });
  return checked.ok ? { ...checked, side: checked.side as Side, notes: [] } : checked;
}
