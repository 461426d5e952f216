import { z } from "zod";
import type { Variant } from "#shared/engine/define/types-of.js";
import { type Heading, checkHeading, entryName, idOf, variantOf, withAdded } from "#shared/engine/define/variant.js";
import { iconOfSpell } from "./catalogue-icons.js";
import { SPELLS, costOf } from "./catalogue.js";
import { type DuelTypes, duelOf } from "./game.js";
import { sideOfSpell } from "./sides.js";
import type { Spell } from "./spell.js";
import { describeEffect } from "./wording.js";

const spell = z.object({
  name: entryName,
  power: z.int("must be a whole number").min(1, "must be 1 or more, or the spell would do nothing"),
  evilness: z.number("must be a finite number"),
});

/**
 * The duel with more spells, as a game of its own. Make it a file's default export, and serve it with `--game FILE`.
 *
 * @throws if a spell cannot join the catalogue, saying which and why.
 * @example
 * export default duelWith({ id: "frost", title: "Frost duel", spells: [new Spell("Icicle", 14, 3)] });
 */
export function duelWith<const Id extends string>(
  given: Heading<Id> & { spells: readonly Spell[] },
): Variant<DuelTypes<Id>> {
  checkHeading(given, ["spells"]);
  const spells = withAdded(SPELLS, {
    gameId: given.id,
    list: "spells",
    given: given.spells,
    classes: ["Spell"],
    schema: spell,
    entryOf: (fields) => ({
      id: idOf(fields.name),
      ...fields,
      cost: costOf(fields.power),
      effect: null,
      description: describeEffect(null),
      icon: iconOfSpell(fields),
    }),
  });
  const bySide = ["hero", "enemy"].flatMap((side) => spells.filter((each) => sideOfSpell(each) === side));
  return variantOf(duelOf(bySide), given);
}
