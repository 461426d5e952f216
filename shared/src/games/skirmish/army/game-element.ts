import { checkedNumber } from "#shared/engine/core/values.js";

/** Anything that has a name and costs points: a unit, an upgrade or a whole army. */
export interface GameElement {
  getName(): string;
  getPoints(): number;
}

/** The points, which must be fit to add up: a negative price or a string would get an army past any limit. */
export function checkedPoints(points: number): number {
  return checkedNumber(
    "Points",
    points,
    "a finite number of 0 or more",
    (value) => Number.isFinite(value) && value >= 0,
  );
}
