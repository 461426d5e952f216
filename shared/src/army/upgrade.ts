import type { GameElement } from "./game-element.js";
import type { Bonus } from "./profile.js";

/** Something bought for a unit. It adds its points to the unit's, and its bonus to the unit's profile. */
export class Upgrade implements GameElement {
  accessor name: string;
  accessor points: number;
  accessor bonus: Bonus;

  constructor(name: string, points: number, bonus: Bonus = {}) {
    this.name = name;
    this.points = points;
    this.bonus = bonus;
  }

  getName(): string {
    return this.name;
  }

  getPoints(): number {
    return this.points;
  }
}
