import { checkArmy } from "#shared/games/skirmish/army/check.js";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import { type Side, THE_SIDE } from "#shared/games/skirmish/army/side.js";
import { writeArmyList } from "#shared/games/skirmish/army/write-list.js";
import type { Refusal } from "#shared/engine/core/outcome.js";
import { readArmyFile } from "./army-file.js";
import type { Catalogue } from "#shared/games/skirmish/army/catalogue.js";

/** The flags of `duskhall army check`. */
export interface CheckFlags {
  limit?: number;
  side?: Side;
  json?: boolean;
  game?: string;
}

/** Prints the army, or why it is refused, and returns whether it passed. The output is itself a list that passes. */
export async function checkFile(
  path: string,
  { limit, side: wanted, json }: CheckFlags,
  catalogue?: Catalogue,
): Promise<boolean> {
  const read = await readArmyFile(path, catalogue);
  if (!read.ok) return report(read, json);
  const { list, points, notes } = read;
  const side = wanted ?? read.side;
  if (!json) for (const note of notes) console.error(`note: ${note}`);
  const checked = checkArmy(list, { side: wanted, pointsLimit: limit, catalogue });
  if (!checked.ok) return report(checked, json);

  const fits = `fits a limit of ${limit ?? `${Math.max(points, POINTS_LIMIT.least)} or more`}`;
  if (json) console.log(JSON.stringify({ ok: true, army: list, side, points, notes }, null, 2));
  else console.log(`${writeArmyList(list, catalogue)}// A legal army for ${THE_SIDE[side]}. It ${fits}.`);
  return true;
}

function report({ code, message }: Refusal, json: boolean | undefined): false {
  if (json) console.log(JSON.stringify({ ok: false, error: { code, message } }, null, 2));
  else console.error(`error: ${message} (${code})`);
  return false;
}
