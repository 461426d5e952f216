import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { type AttackCode, type AttackOutcome, type LearnCode, type LearnOutcome, Person } from "./person.js";
import { EVIL_THRESHOLD, Spell } from "./spell.js";

/** A person who learns only spells with an evilness of 7 or more, and cannot hurt another `Enemy`. */
export class Enemy extends Person {
  override attack(target: Person, spell?: Spell): AttackOutcome {
    return this.#friendlyFire(target) ?? super.attack(target, spell);
  }

  override learnSpell(spell: Spell): LearnOutcome {
    return this.#tooGood(spell) ?? super.learnSpell(spell);
  }

  override whyNotAttack(target: Person, spell?: Spell): Refusal<AttackCode> | null {
    return this.#friendlyFire(target) ?? super.whyNotAttack(target, spell);
  }

  override whyNotLearn(spell: Spell): Refusal<LearnCode> | null {
    return this.#tooGood(spell) ?? super.whyNotLearn(spell);
  }

  #friendlyFire(target: Person): Refusal<AttackCode> | null {
    return target instanceof Enemy ? refuse("FRIENDLY_FIRE", "An enemy cannot attack an enemy.") : null;
  }

  #tooGood(spell: Spell): Refusal<LearnCode> | null {
    const unsuited = spell instanceof Spell && spell.evilness < EVIL_THRESHOLD;
    return unsuited ? refuse("WRONG_ALIGNMENT", `${spell.name} is not evil enough for an enemy to learn.`) : null;
  }
}
