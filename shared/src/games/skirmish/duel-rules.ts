import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { Battle } from "#shared/games/duel/battle.js";
import { Enemy } from "#shared/games/duel/enemy.js";
import { Hero } from "#shared/games/duel/hero.js";
import type { Person } from "#shared/games/duel/person.js";
import { Spell } from "#shared/games/duel/spell.js";
import type { FieldUnit, SkirmishSpell } from "./board.js";

// The skirmish keeps no spell rules of its own. Each question is put to stand-ins made of the duel's classes.

const SPELLS = new WeakMap<SkirmishSpell, Spell>();
const WEAPON = new Spell("Weapon", 0, 0);

/** The duel knows a spell by reference, so one entry of a tome always gives the same `Spell`. */
function asSpell(entry: SkirmishSpell): Spell {
  const spell = SPELLS.get(entry) ?? new Spell(entry.name, entry.power, entry.evilness);
  SPELLS.set(entry, spell);
  return spell;
}

function standIn(unit: FieldUnit, tome: readonly SkirmishSpell[] = []): Person {
  const person = new (unit.side === "hero" ? Hero : Enemy)(unit.name, unit.health);
  for (const entry of tome) if (unit.spells.includes(entry.id)) person.learnSpell(asSpell(entry));
  return person;
}

/** Whether the unit can add this spell to those that it knows. */
export function tryLearning(unit: FieldUnit, spell: SkirmishSpell, tome: readonly SkirmishSpell[]): Outcome {
  if (!unit.traits.caster) return refuse("NOT_A_CASTER", `${unit.label} cannot learn spells.`);
  return standIn(unit, tome).learnSpell(asSpell(spell));
}

/** What the spell would take from the target, range aside. */
export function tryCasting(
  caster: FieldUnit,
  target: FieldUnit,
  spell: SkirmishSpell,
  tome: readonly SkirmishSpell[],
): Outcome<{ damage: number }> {
  return standIn(caster, tome).attack(standIn(target), asSpell(spell));
}

/** The duel's refusal of an attack on a friend, by the dead or on the dead, which holds for weapons too. */
export function whyNotStrike(attacker: FieldUnit, target: FieldUnit): Refusal | null {
  const refusal = standIn(attacker).whyNotAttack(standIn(target), WEAPON);
  return refusal?.code === "SPELL_NOT_LEARNED" ? null : refusal;
}

/** The `whoIsWinning` sentence. */
export function headCount(units: readonly FieldUnit[]): string {
  return new Battle(units.map((unit) => standIn(unit))).whoIsWinning();
}
