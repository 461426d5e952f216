import { EnhancedUnit } from "./enhanced-unit.js";

/** A leader, of either side. Its special rule improves the friends close to it. */
export class Hero extends EnhancedUnit {
  constructor(name: string, points: number) {
    super(name, points);
    this.quality = 5;
    this.defense = 5;
  }

  override get [Symbol.toStringTag](): string {
    return "Hero";
  }
}
