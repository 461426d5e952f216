import { z } from "zod";
import { check } from "#shared/engine/core/check.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";
import { LONGEST_ARMY_NAME, POINTS_LIMIT, UNNAMED_ARMY } from "./limits.js";
import type { ArmyList } from "./list.js";
import { muster } from "./muster.js";
import { SIDES } from "./side.js";
import type { Catalogue } from "./catalogue.js";

const id = z.string().max(64);
const upgrades = z
  .array(id)
  .nullish()
  .transform((ids) => ids ?? []);
const name = z
  .string()
  .nullish()
  .transform((text) => plainLine(text ?? "") || UNNAMED_ARMY)
  .pipe(z.string().max(LONGEST_ARMY_NAME, `must be at most ${LONGEST_ARMY_NAME} characters long`));
const armyList = z.object({ name, units: z.array(z.object({ id, upgrades })) });

/**
 * Checks an army from outside, and prices it from the catalogue: any prices in it are dropped. With no rules, it may
 * be of either side and cost as much as any room allows.
 */
export function checkArmy(
  input: unknown,
  rules: { side?: string; pointsLimit?: number; catalogue?: Catalogue } = {},
): Outcome<{ list: ArmyList; points: number; side: string }> {
  const side = check(z.enum(SIDES).optional(), rules.side, "side");
  if (!side.ok) return side;
  const list = check(armyList, input, "army");
  if (!list.ok) return list;
  const mustered = muster(list.value, side.value, rules.catalogue);
  if (!mustered.ok) {
    const field = mustered.index === undefined ? "army.units" : `army.units.${mustered.index}`;
    return refuse(mustered.code, `${field}: ${mustered.message}`);
  }
  const priced = mustered.army.checkLimit(rules.pointsLimit ?? POINTS_LIMIT.most);
  return priced.ok ? { ok: true, list: list.value, points: priced.points, side: mustered.side } : priced;
}
