import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { counted } from "#shared/engine/core/text.js";
import type { GameElement } from "./game-element.js";
import { MOST_UNITS, UNNAMED_ARMY } from "./limits.js";
import { Unit } from "./unit.js";

/** A named list of units, worth the sum of them. */
export class Army implements GameElement {
  accessor name: string;
  accessor units: readonly Unit[];

  constructor(name: string = UNNAMED_ARMY, units: readonly Unit[] = []) {
    this.name = name;
    this.units = [...units];
  }

  getName(): string {
    return this.name;
  }

  getPoints(): number {
    return this.units.reduce((sum, unit) => sum + unit.getPoints(), 0);
  }

  /** Repeats are welcome, up to `MOST_UNITS` units in all. */
  addUnit(unit: Unit): Outcome<{ points: number }, "INVALID"> {
    if (!(unit instanceof Unit)) return refuse("INVALID", "Only a Unit can join an army.");
    if (this.units.length >= MOST_UNITS) {
      return refuse("INVALID", `There is no room for ${unit.name}: an army has at most ${MOST_UNITS} units.`);
    }
    this.units = [...this.units, unit];
    return { ok: true, points: this.getPoints() };
  }

  removeUnit(unit: Unit): Outcome<{ points: number }, "INVALID"> {
    const index = this.units.indexOf(unit);
    if (index === -1) return refuse("INVALID", "That unit is not in this army.");
    this.units = this.units.toSpliced(index, 1);
    return { ok: true, points: this.getPoints() };
  }

  /** An army may be at a points limit, and not above it. */
  checkLimit(pointsLimit: number): Outcome<{ points: number }, "OVER_POINTS"> {
    const points = this.getPoints();
    const over = points - pointsLimit;
    if (over <= 0) return { ok: true, points };
    return refuse(
      "OVER_POINTS",
      `The army is ${counted(over, "point")} over the limit: it costs ${points}, and may cost ${pointsLimit}.`,
    );
  }
}
