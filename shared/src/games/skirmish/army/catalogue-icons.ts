import type { Profile } from "./profile.js";
import type { UnitClass } from "./unit-entry.js";

type ByWord = [RegExp, icon: string][];

const UNITS: ByWord = [
  [/dragon|drake|wyrm|wyvern/i, "dragon-head"],
  [/wolf|hound|\bdog/i, "wolf-head"],
  [/\bbear\b|yeti/i, "bear-head"],
  [/spider/i, "spider-alt"],
  [/snake|serpent|hydra/i, "snake"],
  [/\bbats?\b/i, "bat"],
  [/\brats?\b/i, "rat"],
  [/eagle|hawk|bird|phoenix/i, "eagle-emblem"],
  [/kraken|squid/i, "giant-squid"],
  [/golem|elemental/i, "rock-golem"],
  [/ogre|giant|troll/i, "ogre"],
  [/ghost|spirit|phantom|banshee/i, "ghost"],
  [/zombie|ghoul|mummy/i, "shambling-zombie"],
  [/rider|horse|cavalry|lancer|unicorn/i, "horse-head"],
  [/cannon|catapult|gun/i, "cannon"],
  [/dwarf/i, "dwarf-face"],
  [/\belf|\belven/i, "woman-elf-face"],
  [/assassin|thief|rogue|ninja/i, "hooded-assassin"],
  [/wizard|mage\b|witch|sorcer|druid|shaman/i, "wizard-face"],
  [/\bking\b|queen|prince|emp(?:eror|ress)/i, "crown"],
];

const UPGRADES: ByWord = [
  [/sword|blade|dagger/i, "broadsword"],
  [/axe/i, "battle-axe"],
  [/bow\b|arrow/i, "high-shot"],
  [/shield/i, "round-shield"],
  [/helm/i, "barbute"],
  [/cloak|cape\b|robe/i, "cloak"],
  [/\bring|amulet|charm/i, "ring"],
  [/\bwing/i, "feathered-wing"],
];

const BY_STAT: [keyof Profile, icon: string][] = [
  ["defense", "breastplate"],
  ["health", "health-potion"],
  ["speed", "leather-boot"],
  ["range", "thrown-spear"],
  ["quality", "broadsword"],
  ["dice", "battle-axe"],
];

/** A picture for a host's unit: by a word in its name, or else by how it fights. */
export function iconOfUnit(name: string, kind: UnitClass, { range, traits }: Profile): string {
  const soldier = traits.caster ? "wizard-face" : range > 1 ? "high-shot" : "swordman";
  const byKind = kind === "monster" ? "monster-grasp" : kind === "hero" ? "visored-helm" : soldier;
  return UNITS.find(([word]) => word.test(name))?.[1] ?? byKind;
}

/** The same for an upgrade: by its name, or else by what it raises. */
export function iconOfUpgrade(name: string, bonus: Partial<Profile>): string {
  return (UPGRADES.find(([word]) => word.test(name)) ?? BY_STAT.find(([stat]) => bonus[stat]))?.[1] ?? "upgrade";
}
