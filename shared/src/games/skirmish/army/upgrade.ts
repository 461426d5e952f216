import { type GameElement, checkedPoints } from "./game-element.js";
import type { Bonus } from "./profile.js";

/** Something bought for a unit. It adds its points to the unit's, and its bonus to the unit's profile. */
export class Upgrade implements GameElement {
  #points = 0;
  accessor name: string;
  accessor bonus: Bonus;

  constructor(name: string, points: number, bonus: Bonus = {}) {
    this.name = name;
    this.points = points;
    this.bonus = bonus;
  }

  get points(): number {
    return this.#points;
  }

  /** @throws unless it is a finite number of 0 or more. */
  set points(points: number) {
    this.#points = checkedPoints(points);
  }

  get [Symbol.toStringTag](): string {
    return "Upgrade";
  }

  getName(): string {
    return this.name;
  }

  getPoints(): number {
    return this.points;
  }
}
