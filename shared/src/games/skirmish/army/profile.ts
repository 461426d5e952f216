import { type Trait, type Traits, describeTraits } from "./traits.js";

export const STATS = ["quality", "defense", "health", "dice", "speed", "range"] as const;
export type Stat = (typeof STATS)[number];

/** All that decides how a unit fights. */
export type Profile = Record<Stat, number> & { traits: Traits };

/** What an upgrade adds to a profile. */
export type Bonus = Partial<Profile>;

export function withBonus(profile: Profile, bonus: Bonus): Profile {
  const sum = { ...profile, traits: { ...profile.traits } };
  for (const stat of STATS) sum[stat] += bonus[stat] ?? 0;
  for (const [trait, amount] of Object.entries(bonus.traits ?? {}) as [Trait, number][]) {
    sum.traits[trait] = (sum.traits[trait] ?? 0) + amount;
  }
  return sum;
}

export function describeBonus(bonus: Bonus): string {
  const gains = STATS.filter((stat) => bonus[stat]).map((stat) => `+${bonus[stat]} ${stat}.`);
  return [...gains, ...describeTraits(bonus.traits ?? {})].join(" ");
}
