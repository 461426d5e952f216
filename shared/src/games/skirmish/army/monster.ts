import { EnhancedUnit } from "./enhanced-unit.js";
import { AURAS, type Traits } from "./traits.js";

/** A great beast, of either side. It never inspires its own side: any aura among its traits is left out. */
export class Monster extends EnhancedUnit {
  constructor(name: string, points: number) {
    super(name, points);
    this.quality = 4;
    this.defense = 4;
  }

  override get [Symbol.toStringTag](): string {
    return "Monster";
  }

  protected override ownTraits(): Traits {
    const traits = { ...this.traits };
    for (const aura of AURAS) delete traits[aura];
    return traits;
  }
}
