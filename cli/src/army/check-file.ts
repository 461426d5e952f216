import { checkArmy } from "#shared/games/skirmish/army/check.js";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import { type Side, THE_SIDE } from "#shared/games/skirmish/army/side.js";
import { writeArmyList } from "#shared/games/skirmish/army/write-list.js";
import type { Refusal } from "#shared/engine/core/outcome.js";
import { readArmyFile } from "./army-file.js";

/** The flags of `duskhall army check`. */
export interface CheckFlags {
  limit?: number;
  side?: Side;
  json?: boolean;
}

/** Prints the army, or why it is refused, and returns whether it passed. The output is itself a list that passes. */
export async function checkFile(path: string, { limit, side: wanted, json }: CheckFlags): Promise<boolean> {
  const read = await readArmyFile(path);
  if (!read.ok) return report(read, json);
  const { list, side, points, notes } = read;
  if (!json) for (const note of notes) console.error(`note: ${note}`);
  const checked = checkArmy(list, { side: wanted, pointsLimit: limit });
  if (!checked.ok) return report(checked, json);

  const fits = `fits a limit of ${limit ?? `${Math.max(points, POINTS_LIMIT.least)} or more`}`;
  if (json) console.log(JSON.stringify({ ok: true, army: list, side, points, notes }, null, 2));
  else console.log(`${writeArmyList(list)}// A legal army for ${THE_SIDE[side]}. It ${fits}.`);
  return true;
}

function report({ code, message }: Refusal, json: boolean | undefined): false {
  if (json) console.log(JSON.stringify({ ok: false, error: { code, message } }, null, 2));
  else console.error(`error: ${message} (${code})`);
  return false;
}
