import type { Condition, DuelPerson, DuelSide } from "./board.js";
import { Enemy } from "./enemy.js";
import { Hero } from "./hero.js";
import { Person } from "./person.js";
import type { Library, TomeSpell } from "./tome.js";

const CLASS_OF_SIDE = { hero: Hero, enemy: Enemy, neutral: Person };

/** A seat in a duel: its `Person`, and what the standard rules add. Its lists are replaced, never changed. */
export class Duelist {
  readonly seatId: string;
  readonly side: DuelSide;
  readonly person: Person;
  mana: number;
  spent: string[];
  conditions: Condition[];
  #spells: TomeSpell[];
  #view: DuelPerson;

  constructor(seatId: string, view: DuelPerson, library: Library) {
    this.seatId = seatId;
    this.side = view.side;
    this.person = new CLASS_OF_SIDE[view.side](view.name, view.health);
    this.#spells = view.spells.map((card) => library.get(card.id) as TomeSpell);
    this.person.spells = this.#spells;
    this.mana = view.mana;
    this.spent = view.spent;
    this.conditions = view.conditions;
    this.#view = view;
  }

  get name(): string {
    return this.person.name;
  }

  get spells(): readonly TomeSpell[] {
    return this.#spells;
  }

  learn(spell: TomeSpell): void {
    if (this.person.learnSpell(spell).ok) this.#spells = this.person.spells as TomeSpell[];
  }

  isReady(spell: TomeSpell): boolean {
    return !this.spent.includes(spell.card.id);
  }

  has(kind: Condition["kind"]): boolean {
    return this.conditions.some((condition) => condition.kind === kind);
  }

  /** A neutral's only ally is themselves. */
  isAllyOf(other: Duelist): boolean {
    return other === this || (other.side === this.side && this.side !== "neutral");
  }

  /** Takes off the conditions that match, and returns them. */
  lift(matches: (condition: Condition) => boolean): Condition[] {
    const lifted = this.conditions.filter(matches);
    if (lifted.length > 0) this.conditions = this.conditions.filter((condition) => !matches(condition));
    return lifted;
  }

  /** The same object as last time, if nothing has changed. */
  view(): DuelPerson {
    const { mana, spent, conditions, side } = this;
    const { name, health } = this.person;
    const last = this.#view;
    const sameSpells = last.spells.length === this.#spells.length;
    const sameLists = sameSpells && last.spent === spent && last.conditions === conditions;
    if (sameLists && last.health === health && last.mana === mana) return last;
    const spells = sameSpells ? last.spells : this.#spells.map((spell) => spell.card);
    return (this.#view = { name, side, health, spells, mana, spent, conditions });
  }
}
