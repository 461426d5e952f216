import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { type GameElement, checkedPoints } from "./game-element.js";
import { type Profile, withBonus } from "./profile.js";
import type { Traits } from "./traits.js";
import { Upgrade } from "./upgrade.js";
import type { Side } from "./side.js";

/** A plain soldier. Its fields hold its values before upgrades; `getPoints` and `getProfile` count those in. */
export class Unit implements GameElement {
  #points = 0;
  accessor name: string;
  /** How well it strikes: a die at or under this hits. */
  accessor quality: number = 2;
  /** How well it resists: a die at or under this stops a hit. */
  accessor defense: number = 2;
  accessor health: number = 3;
  /** How many dice it rolls to attack. */
  accessor dice: number = 6;
  accessor speed: number = 2;
  accessor range: number = 1;
  /** For `skirmishWith`: the one side that may buy it, or null if both may. */
  accessor side: Side | null = null;
  accessor upgrades: readonly Upgrade[] = [];

  constructor(name: string, points: number) {
    this.name = name;
    this.points = points;
  }

  get points(): number {
    return this.#points;
  }

  /** @throws unless it is a finite number of 0 or more. */
  set points(points: number) {
    this.#points = checkedPoints(points);
  }

  get [Symbol.toStringTag](): string {
    return "Unit";
  }

  getName(): string {
    return this.name;
  }

  /** Its price with all its upgrades. */
  getPoints(): number {
    return this.upgrades.reduce((sum, upgrade) => sum + upgrade.getPoints(), this.points);
  }

  /** How it fights with all its upgrades. */
  getProfile(): Profile {
    const { quality, defense, health, dice, speed, range } = this;
    const own: Profile = { quality, defense, health, dice, speed, range, traits: this.ownTraits() };
    return this.upgrades.reduce((profile, upgrade) => withBonus(profile, upgrade.bonus), own);
  }

  /** A unit takes any upgrade, but each only once. */
  addUpgrade(upgrade: Upgrade): Outcome<{ points: number }, "INVALID"> {
    if (!(upgrade instanceof Upgrade)) return refuse("INVALID", `${this.name} can take only an Upgrade.`);
    if (this.upgrades.includes(upgrade)) return refuse("INVALID", `${this.name} already has ${upgrade.name}.`);
    this.upgrades = [...this.upgrades, upgrade];
    return { ok: true, points: this.getPoints() };
  }

  removeUpgrade(upgrade: Upgrade): Outcome<{ points: number }, "INVALID"> {
    if (!this.upgrades.includes(upgrade)) return refuse("INVALID", `${this.name} does not have that upgrade.`);
    this.upgrades = this.upgrades.filter((other) => other !== upgrade);
    return { ok: true, points: this.getPoints() };
  }

  protected ownTraits(): Traits {
    return {};
  }
}
