import { z } from "zod";
import type { Variant } from "#shared/engine/define/types-of.js";
import { type Heading, checkHeading, entryName, idOf, variantOf, withAdded } from "#shared/engine/define/variant.js";
import { iconOfUnit, iconOfUpgrade } from "./army/catalogue-icons.js";
import { CATALOGUE, type Catalogue, type CatalogueUpgrade, type UnitOnSale } from "./army/catalogue.js";
import { POINTS_LIMIT } from "./army/limits.js";
import type { ArmyList } from "./army/list.js";
import { STATS, describeBonus } from "./army/profile.js";
import { readArmyList } from "./army/read-list.js";
import { SIDES } from "./army/side.js";
import { AURAS, TRAITS, type Traits, describeTraits } from "./army/traits.js";
import { CLASSES, type UnitClass } from "./army/unit-entry.js";
import type { Unit } from "./army/unit.js";
import type { Upgrade } from "./army/upgrade.js";
import { writeArmyList } from "./army/write-list.js";
import { type SkirmishTypes, skirmishOf } from "./game.js";
import { DIE_FACES } from "./odds.js";

const CLASS_OF_TAG: Record<string, UnitClass> = {
  Unit: "unit",
  EnhancedUnit: "enhanced",
  Hero: "hero",
  Monster: "monster",
};

function upTo(most: number, least = 1): z.ZodNumber {
  const range = `must be a whole number from ${least} to ${most}`;
  return z.number(range).refine((value) => Number.isInteger(value) && value >= least && value <= most, range);
}

const stats = {
  quality: upTo(DIE_FACES - 1),
  defense: upTo(DIE_FACES - 1, 0),
  health: upTo(99),
  dice: upTo(20),
  speed: upTo(16),
  range: upTo(16),
};
const traits = z.strictObject(Object.fromEntries(TRAITS.map((trait) => [trait, upTo(9).optional()])), {
  error: `must have only these: ${TRAITS.join(", ")}`,
});
const ware = { name: entryName, points: upTo(POINTS_LIMIT.most) };

const unit = z
  .object({
    ...ware,
    ...stats,
    side: z.enum(SIDES, 'must be "hero" or "enemy", or null for both').nullable(),
    upgrades: z.array(z.unknown()).max(0, "a unit is sold bare. Put them in the game's upgrades"),
    traits: traits.default({}),
    specialRule: z.string().nullish(),
  })
  .refine((given) => !given.specialRule || Object.keys(given.traits).length > 0, {
    path: ["specialRule"],
    error: "is only text, and would change nothing. Give it traits, such as { charge: 2 }",
  });

const upgrade = z.object({
  ...ware,
  bonus: z.strictObject({ ...stats, traits }, { error: `must have only these: ${STATS.join(", ")}, traits` }).partial(),
});

function unitOf(fields: z.output<typeof unit>, tag: string): UnitOnSale {
  const { name, side, points, upgrades: _none, specialRule: _text, ...rest } = fields;
  const [kind, profile] = [CLASS_OF_TAG[tag] as UnitClass, asPlain(rest)];
  const specialRule = describeTraits(profile.traits).join(" ") || null;
  const icon = iconOfUnit(name, kind, profile);
  return { id: idOf(name), name, side, class: kind, icon, points, ...profile, specialRule };
}

function upgradeOf({ name, points, bonus: given }: z.output<typeof upgrade>): CatalogueUpgrade {
  const bonus = asPlain(given);
  return { id: idOf(name), name, icon: iconOfUpgrade(name, bonus), points, bonus, description: describeBonus(bonus) };
}

/** Without the fields that are undefined. */
function asPlain<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value)) as Value;
}

function auraAmong(given: Traits = {}): string | undefined {
  return AURAS.find((aura) => given[aura]);
}

function objectionToUnit(entry: UnitOnSale): string | null {
  const usual = new CLASSES[entry.class](entry.name, entry.points);
  const [aura, hasTraits] = [auraAmong(entry.traits), entry.specialRule !== null];
  if (entry.class !== "enhanced" && (entry.quality !== usual.quality || entry.defense !== usual.defense))
    return `its class has a quality and a defense of ${usual.quality}. Only an EnhancedUnit may have others`;
  if (entry.class === "unit" && hasTraits) return "a plain Unit has no traits. Make it an EnhancedUnit";
  if (entry.class !== "hero") return aura ? `only a Hero may have ${aura}, which helps its friends` : null;
  return hasTraits && !aura ? `a Hero's special rule helps its friends. Give it one of ${AURAS.join(", ")}` : null;
}

function objectionToUpgrade({ bonus, description }: CatalogueUpgrade): string | null {
  const aura = auraAmong(bonus.traits);
  if (aura) return `only a Hero may have ${aura}, and any unit can take an upgrade`;
  return description ? null : "it would change nothing. Give it a bonus, as in new Upgrade(name, 7, { quality: 1 })";
}

/** Players type their armies, so a list that names it must come back as it was written. */
function objectionToName(listed: ArmyList["units"][number], catalogue: Catalogue): string | null {
  const list = { name: "Trial", units: [listed] };
  const read = readArmyList(writeArmyList(list, catalogue), catalogue);
  if (read.ok && JSON.stringify(read.list) === JSON.stringify(list)) return null;
  return 'in an army list, its name would be read as something else. Use no digits, "and", "with" or another\'s plural';
}

/**
 * The skirmish with more units and upgrades, as a game of its own. Make it a file's default export, and serve it with
 * `--game FILE`.
 *
 * @throws if one of them cannot join the catalogue, saying which and why.
 * @example
 * const yeti = Object.assign(new Monster("Yeti", 62), { side: "enemy", health: 9, traits: { dread: 1 } });
 * export default skirmishWith({ id: "winter", units: [yeti], upgrades: [new Upgrade("Fur Cloak", 5, { health: 1 })] });
 */
export function skirmishWith<const Id extends string>(
  given: Heading<Id> & { units?: readonly Unit[]; upgrades?: readonly Upgrade[] },
): Variant<SkirmishTypes<Id>> {
  checkHeading(given, ["units", "upgrades"]);
  const units = withAdded(CATALOGUE.units, {
    gameId: given.id,
    list: "units",
    given: given.units,
    classes: Object.keys(CLASS_OF_TAG),
    schema: unit,
    entryOf: unitOf,
    objection: (entry, others) =>
      objectionToUnit(entry) ??
      objectionToName({ id: entry.id, upgrades: [] }, { ...CATALOGUE, units: [...others, entry] }),
  });
  const upgrades = withAdded(CATALOGUE.upgrades, {
    gameId: given.id,
    list: "upgrades",
    given: given.upgrades,
    classes: ["Upgrade"],
    schema: upgrade,
    entryOf: upgradeOf,
    objection: (entry, others) =>
      objectionToUpgrade(entry) ??
      objectionToName({ id: "militia", upgrades: [entry.id] }, { units, upgrades: [...others, entry] }),
  });
  return variantOf(skirmishOf({ units, upgrades }), given);
}
