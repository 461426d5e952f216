import { Enemy } from "./enemy.js";
import { Hero } from "./hero.js";
import { Person } from "./person.js";
import { wrongType } from "#shared/engine/core/values.js";

/** The sentence of `whoIsWinning()` for two head counts. */
export function winningSentence(heroes: number, enemies: number): string {
  if (heroes === enemies) return "It's currently a tie!";
  return heroes > enemies ? "The heroes are currently winning!" : "The enemies are currently winning!";
}

/** A group of people. Its counts are read from their health, so they are right however that health was changed. */
export class Battle {
  #people: Person[] = [];

  /** @throws unless `people` is an array of distinct `Person`s. */
  constructor(people: readonly Person[] = []) {
    this.people = people;
  }

  /** A copy of the list of everyone in the battle, living or dead. */
  get people(): Person[] {
    return this.#people.slice();
  }

  set people(people: readonly Person[]) {
    if (!Array.isArray(people)) throw wrongType("A battle's people", "an array", people);
    for (const [index, person] of people.entries()) {
      if (!(person instanceof Person)) throw wrongType("Each of a battle's people", "a Person", person);
      if (people.indexOf(person) !== index) throw new RangeError(`${person.name} cannot be in a battle twice.`);
    }
    this.#people = people.slice();
  }

  /** How many are alive, on any side or none. */
  get numPeople(): number {
    return this.#living(Person);
  }

  /** How many heroes are alive. */
  get currentlyBattlingHeroes(): number {
    return this.#living(Hero);
  }

  /** How many enemies are alive. */
  get currentlyBattlingEnemies(): number {
    return this.#living(Enemy);
  }

  /** Says which side has more people alive. */
  whoIsWinning(): string {
    return winningSentence(this.currentlyBattlingHeroes, this.currentlyBattlingEnemies);
  }

  #living(kind: typeof Person): number {
    let count = 0;
    for (const person of this.#people) if (person.isAlive && person instanceof kind) count++;
    return count;
  }
}
