import { checkedName, checkedNumber } from "#shared/engine/core/values.js";

/** The least evilness of an enemy's spell. Anything below it is a hero's. */
export const EVIL_THRESHOLD = 7;

const isPower = (power: number): boolean => Number.isInteger(power) && power >= 0;

/** A spell. People know it by reference: another `Spell` with equal fields is another spell. */
export class Spell {
  #name = "";
  #power = 0;
  #evilness = 0;

  /** @throws if the name is empty, `power` is not a whole number of 0 or more, or `evilness` is not finite. */
  constructor(name: string, power: number, evilness: number) {
    this.name = name;
    this.power = power;
    this.evilness = evilness;
  }

  get name(): string {
    return this.#name;
  }

  set name(name: string) {
    this.#name = checkedName("A spell's name", name);
  }

  /** The health that an attack with this spell takes from its target. */
  get power(): number {
    return this.#power;
  }

  set power(power: number) {
    this.#power = checkedNumber("A spell's power", power, "an integer of 0 or more", isPower);
  }

  /** Below 7 for a spell that heroes can learn, and 7 or more for one that enemies can. */
  get evilness(): number {
    return this.#evilness;
  }

  set evilness(evilness: number) {
    this.#evilness = checkedNumber("A spell's evilness", evilness, "a finite number", Number.isFinite);
  }

  get [Symbol.toStringTag](): string {
    return "Spell";
  }

  toJSON(): { name: string; power: number; evilness: number } {
    return { name: this.name, power: this.power, evilness: this.evilness };
  }
}
