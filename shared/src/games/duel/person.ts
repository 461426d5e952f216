import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { Spell } from "./spell.js";
import { checkedName, checkedNumber, wrongType } from "#shared/engine/core/values.js";

/** How many spells one person can know. */
export const MOST_SPELLS = 5;

/** Why an attack is refused, in the order of the checks. */
export type AttackCode = "FRIENDLY_FIRE" | "ATTACKER_DEAD" | "TARGET_DEAD" | "NO_SPELLS" | "SPELL_NOT_LEARNED";

/** Why a spell is not learned, in the order of the checks. */
export type LearnCode = "WRONG_ALIGNMENT" | "SPELLBOOK_FULL" | "ALREADY_KNOWN";

/** `damage` is the health that the target lost: the spell's power, or all that they had left. */
export type AttackOutcome = Outcome<{ spell: Spell; damage: number; killed: boolean }, AttackCode>;

/** What `learnSpell` returns. */
export type LearnOutcome = Outcome<{ spell: Spell }, LearnCode>;

/** The refusal of a dead attacker, which a room gives before any other. */
export function attackerDead(): Refusal<"ATTACKER_DEAD"> {
  return refuse("ATTACKER_DEAD", "Cannot attack. You are dead!");
}

const isHealth = (health: number): boolean => Number.isFinite(health) && health >= 0;

/** Someone on no side, who learns any spell, and attacks and is attacked by anyone else. */
export class Person {
  #name = "";
  #health = 0;
  #spells: Spell[] = [];

  /** @throws if the name is empty, or `health` is not a finite number of 0 or more. */
  constructor(name: string, health: number) {
    this.name = name;
    this.health = health;
  }

  get name(): string {
    return this.#name;
  }

  set name(name: string) {
    this.#name = checkedName("A person's name", name);
  }

  /** At 0 the person is dead. */
  get health(): number {
    return this.#health;
  }

  set health(health: number) {
    this.#health = checkedNumber("A person's health", health, "a finite number of 0 or more", isHealth);
  }

  get isAlive(): boolean {
    return this.#health > 0;
  }

  /** A copy of the known spells, in the order learned. Setting it throws unless all could be learned in that order. */
  get spells(): Spell[] {
    return this.#spells.slice();
  }

  set spells(spells: readonly Spell[]) {
    if (!Array.isArray(spells)) throw wrongType("A person's spells", "an array", spells);
    const before = this.#spells;
    this.#spells = [];
    try {
      for (const spell of spells) {
        const outcome = this.learnSpell(spell);
        if (!outcome.ok) throw new RangeError(outcome.message);
      }
    } catch (error) {
      this.#spells = before;
      throw error;
    }
  }

  /** Takes the spell's power from the target's health. With no spell given, uses the first one learned. */
  attack(target: Person, spell?: Spell): AttackOutcome {
    const refusal = this.#refuseAttack(target, spell);
    if (refusal) return refusal;
    const cast = spell ?? (this.#spells[0] as Spell);
    const damage = Math.min(cast.power, target.health);
    target.health -= damage;
    return { ok: true, spell: cast, damage, killed: !target.isAlive };
  }

  /** Adds a spell after those already known. */
  learnSpell(spell: Spell): LearnOutcome {
    const refusal = this.#refuseSpell(spell);
    if (refusal) return refusal;
    this.#spells.push(spell);
    return { ok: true, spell };
  }

  /** The refusal that `attack` would give, or null. Changes nothing. */
  whyNotAttack(target: Person, spell?: Spell): Refusal<AttackCode> | null {
    return this.#refuseAttack(target, spell);
  }

  /** The refusal that `learnSpell` would give, or null. Changes nothing. */
  whyNotLearn(spell: Spell): Refusal<LearnCode> | null {
    return this.#refuseSpell(spell);
  }

  toJSON(): { name: string; health: number; spells: Spell[] } {
    return { name: this.name, health: this.health, spells: this.spells };
  }

  #refuseAttack(target: Person, spell: Spell | undefined): Refusal<AttackCode> | null {
    if (!(target instanceof Person)) throw wrongType("The target of an attack", "a Person", target);
    if (target === this) return refuse("FRIENDLY_FIRE", `${this.name} cannot attack themselves.`);
    if (!this.isAlive) return attackerDead();
    if (!target.isAlive) return refuse("TARGET_DEAD", `You can't attack ${target.name}! They're already dead!`);
    if (spell === undefined || spell === null) {
      return this.#spells.length > 0 ? null : refuse("NO_SPELLS", `${this.name} hasn't learned any spells!`);
    }
    if (this.#spells.includes(spell)) return null;
    return refuse("SPELL_NOT_LEARNED", "Cannot attack. You haven't learned the spell.");
  }

  #refuseSpell(spell: Spell): Refusal<LearnCode> | null {
    if (!(spell instanceof Spell)) throw wrongType("What a person learns", "a Spell", spell);
    if (this.#spells.length >= MOST_SPELLS) {
      return refuse("SPELLBOOK_FULL", `${this.name} cannot learn anymore spells.`);
    }
    return this.#spells.includes(spell) ? refuse("ALREADY_KNOWN", `${this.name} already knows ${spell.name}.`) : null;
  }
}
