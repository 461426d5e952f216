import type { Cell, FieldUnit } from "#shared/games/skirmish/board.js";
import type { SkirmishAction } from "#shared/games/skirmish/choices.js";
import type { Skirmish } from "#shared/games/skirmish/skirmish.js";

/** One whole activation. */
export interface Plan {
  unit: FieldUnit;
  /** Null to stay. */
  to: Cell | null;
  /** What follows the move. */
  deed: SkirmishAction;
  /** How good it looks, in army points. */
  promise: number;
}

/** The first action of a plan. A bot is asked again after a move, and plans anew. */
export function firstStep({ unit, to, deed }: Plan): SkirmishAction {
  return to === null ? deed : { event: "move", payload: { unitId: unit.id, to } };
}

/** Carries out a whole plan in an imagined skirmish. */
export function follow(skirmish: Skirmish, plan: Plan): void {
  if (plan.to !== null) skirmish.act(firstStep(plan));
  skirmish.act(plan.deed);
}

export function passAction(unit: FieldUnit): SkirmishAction {
  return { event: "pass", payload: { unitId: unit.id } };
}

/** The first of the items, which must not be empty, with the highest merit. */
export function best<Item>(items: readonly Item[], merit: (item: Item) => number): Item {
  let chosen = items[0] as Item;
  let most = -Infinity;
  for (const item of items) {
    const value = merit(item);
    if (value > most) [chosen, most] = [item, value];
  }
  return chosen;
}
