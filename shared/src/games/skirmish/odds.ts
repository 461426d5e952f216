import { distance } from "#shared/engine/core/place.js";
import { auraOn } from "./auras.js";
import type { Cell, Field, FieldUnit } from "./board.js";
import type { Strike } from "./choices.js";
import { WOODS, terrainAt } from "./grid.js";

/** Eight, so that a Hero's 5 leaves room for a bonus. */
export const DIE_FACES = 8;

/** What an attack rolls. Each die at or under `hitOn` hits; each hit is stopped by a die at or under `saveOn`. */
export type Odds = { dice: number; hitOn: number; saveOn: number };

/** One reason why the odds are not simply the two units' numbers. */
export interface Modifier {
  cause: string;
  stat: "dice" | "quality" | "defense";
  amount: number;
}

/** Where an attack is made from, and whether the attacker moved to get there. */
export interface Stance {
  from: Cell;
  moved: boolean;
}

/** The odds of an attack with dice. Pass `modifiers` to have the reasons added to it. */
export function oddsOf(
  field: Field,
  attacker: FieldUnit,
  target: FieldUnit,
  { from, moved }: Stance,
  modifiers?: Modifier[],
): Odds {
  const close = distance(from, target) === 1;
  let flanking = false;
  let engaged = false;
  let dread = 0;
  for (const other of field.units) {
    if (other.health === 0 || other.id === attacker.id) continue;
    if (other.side === attacker.side) flanking ||= close && distance(other, target) === 1;
    else if (distance(other, from) === 1) {
      engaged = !close;
      dread = Math.max(dread, other.traits.dread ?? 0);
    }
  }
  const { charge, steady, slayer, piercing } = attacker.traits;
  const mighty = target.class === "hero" || target.class === "monster";
  const dice =
    attacker.dice +
    noted(modifiers, "Charge", "dice", moved ? charge : 0) +
    noted(modifiers, "Steady", "dice", moved ? 0 : steady) +
    noted(modifiers, "Slayer", "dice", mighty ? slayer : 0) +
    noted(modifiers, "Fury", "dice", auraOn(field, attacker, "fury", from));
  const quality =
    attacker.quality +
    noted(modifiers, "Inspire", "quality", auraOn(field, attacker, "inspire", from)) +
    noted(modifiers, "Flanking", "quality", flanking ? 1 : 0) +
    noted(modifiers, "Foe at close quarters", "quality", engaged ? -1 : 0) +
    noted(modifiers, "Dread", "quality", 0 - dread);
  const defense =
    target.defense +
    noted(modifiers, "Ward", "defense", auraOn(field, target, "ward")) +
    noted(modifiers, "Woods", "defense", terrainAt(field, target) === WOODS ? 1 : 0) +
    noted(modifiers, "Piercing", "defense", 0 - (piercing ?? 0));
  // A 1 always hits, and an 8 neither hits nor saves.
  const best = DIE_FACES - 1;
  return { dice, hitOn: Math.max(1, Math.min(best, quality)), saveOn: Math.max(0, Math.min(best, defense)) };
}

function noted(modifiers: Modifier[] | undefined, cause: string, stat: Modifier["stat"], amount = 0): number {
  if (amount !== 0) modifiers?.push({ cause, stat, amount });
  return amount;
}

/** What to expect of an attack: the mean health that it takes, and the chance that it takes all. */
export interface Forecast {
  damage: number;
  kill: number;
}

export function forecast({ dice, hitOn, saveOn }: Odds, health: number, mostDamage = Infinity): Forecast {
  const wound = (hitOn / DIE_FACES) * (1 - saveOn / DIE_FACES);
  let exactly = 1;
  for (let die = 0; die < dice; die++) exactly *= 1 - wound;
  let atLeast = 1;
  let damage = 0;
  for (let wounds = 0; wounds < health; wounds++) {
    if (wounds === dice || wounds === mostDamage) return { damage, kill: 0 };
    atLeast -= exactly;
    damage += atLeast;
    exactly *= ((dice - wounds) / (wounds + 1)) * (wound / (1 - wound));
  }
  return { damage, kill: Math.max(0, atLeast) };
}

/** The forecast of an attack of either kind. A spell leaves nothing to chance. */
export function forecastStrike(field: Field, attacker: FieldUnit, { target, spell }: Strike, stance: Stance): Forecast {
  if (spell === null) return forecast(oddsOf(field, attacker, target, stance), target.health, field.mostDamage);
  return { damage: Math.min(spell.power, target.health), kill: spell.power >= target.health ? 1 : 0 };
}
