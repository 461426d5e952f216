import type { Bot } from "#shared/engine/driver/game.js";
import { type SkirmishBoard, fieldOf } from "#shared/games/skirmish/board.js";
import { unitsToAct } from "#shared/games/skirmish/choices.js";
import { plansFor } from "./instinct.js";
import { best, firstStep } from "./plan.js";

/** Follows its instincts, and misjudges each plan by up to `blur` army points. */
export function instinctiveBot(blur: number): Bot<SkirmishBoard> {
  return ({ state: { board }, random }) => {
    const field = fieldOf(board);
    const plans = unitsToAct(field, board).flatMap((unit) => plansFor(field, unit, board.activeUnitId !== null));
    return firstStep(best(plans, (plan) => plan.promise + blur * random()));
  };
}
