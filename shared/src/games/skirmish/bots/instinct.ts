import type { Bot } from "#shared/engine/driver/game.js";
import { type Field, type Progress, type SkirmishBoard, fieldOf } from "#shared/games/skirmish/board.js";
import { unitsToAct } from "#shared/games/skirmish/choices.js";
import { plansFor } from "./appraise.js";
import { type Plan, best, firstStep } from "./plan.js";

/** By how many army points each level misjudges a plan, at most. */
export const BLUR = { easy: 60, normal: 10 };

/** The activation that looks best when each is misjudged by up to `blur` army points. */
export function planByInstinct(field: Field, progress: Progress, blur: number, random: () => number): Plan {
  const plans: Plan[] = [];
  for (const unit of unitsToAct(field, progress)) plans.push(...plansFor(field, unit, progress.activeUnitId !== null));
  return best(plans, (plan) => plan.promise + blur * random());
}

/** A bot that never looks ahead. */
export function instinctBot(blur: number): Bot<SkirmishBoard> {
  return ({ state: { board }, random }) => firstStep(planByInstinct(fieldOf(board), board, blur, random));
}
