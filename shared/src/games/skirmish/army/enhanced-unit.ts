import type { Traits } from "./traits.js";
import { Unit } from "./unit.js";

/** A unit with an ability of its own. */
export class EnhancedUnit extends Unit {
  /** The ability in words, or null while it has none. */
  accessor specialRule: string | null = null;
  /** The ability as the skirmish reads it. */
  accessor traits: Traits = {};

  override get [Symbol.toStringTag](): string {
    return "EnhancedUnit";
  }

  protected override ownTraits(): Traits {
    return this.traits;
  }
}
