import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { type AttackCode, type AttackOutcome, type LearnCode, type LearnOutcome, Person } from "./person.js";
import { EVIL_THRESHOLD, Spell } from "./spell.js";

/** A person who learns only spells with an evilness below 7, and cannot hurt another `Hero`. */
export class Hero extends Person {
  override attack(target: Person, spell?: Spell): AttackOutcome {
    return this.#friendlyFire(target) ?? super.attack(target, spell);
  }

  override learnSpell(spell: Spell): LearnOutcome {
    return this.#tooEvil(spell) ?? super.learnSpell(spell);
  }

  override whyNotAttack(target: Person, spell?: Spell): Refusal<AttackCode> | null {
    return this.#friendlyFire(target) ?? super.whyNotAttack(target, spell);
  }

  override whyNotLearn(spell: Spell): Refusal<LearnCode> | null {
    return this.#tooEvil(spell) ?? super.whyNotLearn(spell);
  }

  #friendlyFire(target: Person): Refusal<AttackCode> | null {
    return target instanceof Hero ? refuse("FRIENDLY_FIRE", "A hero cannot attack a hero.") : null;
  }

  #tooEvil(spell: Spell): Refusal<LearnCode> | null {
    const unsuited = spell instanceof Spell && spell.evilness >= EVIL_THRESHOLD;
    return unsuited ? refuse("WRONG_ALIGNMENT", `${spell.name} is too evil for a hero to learn.`) : null;
  }
}
