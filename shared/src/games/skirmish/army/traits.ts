import { counted } from "#shared/engine/core/text.js";

/** How many steps a Hero's aura reaches. */
export const AURA_RADIUS = 2;

const friends = `friends within ${AURA_RADIUS} steps`;
const dice = (count: number): string => counted(count, "more die", "more dice");

/** Every kind of special rule, with its wording. The wording is made from the very number that the skirmish reads. */
const WORDING = {
  inspire: (amount) => `Inspire: ${friends} have +${amount} quality.`,
  ward: (amount) => `Ward: ${friends} have +${amount} defense.`,
  fury: (amount) => `Fury: ${friends} roll ${dice(amount)}.`,
  mend: (amount) => `Mend: ${friends} regain ${amount} health after each round.`,
  caster: (amount) => `Caster: can learn and cast spells${amount > 1 ? `, with +${amount - 1} range` : ""}.`,
  charge: (amount) => `Charge: rolls ${dice(amount)} after moving.`,
  steady: (amount) => `Steady: rolls ${dice(amount)} if it has not moved.`,
  slayer: (amount) => `Slayer: rolls ${dice(amount)} against Heroes and Monsters.`,
  piercing: (amount) => `Piercing: its target has −${amount} defense.`,
  drain: (amount) => `Drain: regains ${amount} health when its dice wound.`,
  blast: (amount) => `Blast: when its dice wound, foes next to the target lose ${amount} health.`,
  riposte: (amount) => `Riposte: a foe next to it loses ${amount} health for rolling dice at it and not killing it.`,
  dread: (amount) => `Dread: foes next to it have −${amount} quality.`,
  regenerate: (amount) => `Regenerate: regains ${amount} health after each round.`,
  flying: () => "Flying: moves over rocks and foes.",
  banner: (amount) => `Banner: counts as ${amount + 1} units at a beacon.`,
} satisfies Record<string, (amount: number) => string>;

export type Trait = keyof typeof WORDING;

export const TRAITS = Object.keys(WORDING) as Trait[];

/** The special rules that a unit has, each with its strength. */
export type Traits = Partial<Record<Trait, number>>;

/** The rules that help friends close by. Only Heroes have them. */
export const AURAS = ["inspire", "ward", "fury", "mend"] as const satisfies Trait[];
export type Aura = (typeof AURAS)[number];

/** One sentence a rule. */
export function describeTraits(traits: Traits): string[] {
  return Object.entries(traits).map(([trait, amount]) => WORDING[trait as Trait](amount));
}
