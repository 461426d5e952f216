import { type Side, otherSide } from "#shared/games/skirmish/army/side.js";
import type { Bot } from "#shared/engine/driver/game.js";
import { QuickRandom, type Random } from "#shared/engine/chance/random.js";
import { leadAt } from "#shared/games/skirmish/beacons.js";
import { type Field, type SkirmishBoard, fieldOf } from "#shared/games/skirmish/board.js";
import { unitsToAct } from "#shared/games/skirmish/choices.js";
import { Skirmish } from "#shared/games/skirmish/skirmish.js";
import { plansFor } from "./appraise.js";
import { type Plan, best, firstStep, follow } from "./plan.js";

/** The futures that one decision may play out, times the square of the units alive, as each future costs. */
const BUDGET = 16_000;
const MOST_FUTURES_PER_CANDIDATE = 12;
/** How many activations each future lasts. */
const HORIZON = 8;
const MOST_CANDIDATES = 12;
const PLANS_PER_UNIT = 3;
/** How much a plan's first impression counts beside its futures, which are few and noisy. */
const TRUST_IN_INSTINCT = 0.3;
// In army points.
const BEACON_POINT = 16;
const VICTORY = 200;

/**
 * Monte Carlo search by sequential halving: every candidate is played out against the same imagined dice, the worse
 * half is dropped, and the rest share the next part of the budget.
 */
export const searchingBot: Bot<SkirmishBoard> = ({ state: { board }, random }) => {
  const field = fieldOf(board);
  let running = candidates(field, board).map((plan) => ({ plan, total: 0 }));
  const living = field.units.filter((unit) => unit.health > 0).length;
  const futures = Math.min(BUDGET / living ** 2, running.length * MOST_FUTURES_PER_CANDIDATE);
  const perStage = futures / Math.ceil(Math.log2(running.length));
  while (running.length > 1) {
    for (let spent = 0; spent < perStage; spent += running.length) {
      const seed = Math.floor(random() * 2 ** 31);
      for (const entry of running) {
        entry.total +=
          playOut(field, board, entry.plan, new QuickRandom(seed)) + TRUST_IN_INSTINCT * entry.plan.promise;
      }
    }
    running = running.sort((one, other) => other.total - one.total).slice(0, Math.ceil(running.length / 2));
  }
  return firstStep((running[0] as { plan: Plan }).plan);
};

function candidates(field: Field, board: SkirmishBoard): Plan[] {
  const byPromise = (one: Plan, other: Plan): number => other.promise - one.promise;
  const moved = board.activeUnitId !== null;
  const units = unitsToAct(field, board);
  const share = Math.max(PLANS_PER_UNIT, Math.ceil(MOST_CANDIDATES / 2 / units.length));
  const plans = units.flatMap((unit) => plansFor(field, unit, moved).sort(byPromise).slice(0, share));
  return plans.sort(byPromise).slice(0, MOST_CANDIDATES);
}

function playOut(field: Field, board: SkirmishBoard, plan: Plan, random: Random): number {
  const skirmish = new Skirmish(field, board, board, random);
  follow(skirmish, plan);
  for (let step = 1; step < HORIZON && skirmish.verdict === null; step++) {
    const unit = random.pick(unitsToAct(skirmish.field, skirmish.progress));
    follow(
      skirmish,
      best(plansFor(skirmish.field, unit, false), ({ promise }) => promise),
    );
  }
  return prospects(skirmish, board.sideToAct);
}

/** How well a side stands, in army points. Units matter less, and the score more, as the rounds run out. */
function prospects({ field, progress, schedule, verdict }: Skirmish, side: Side): number {
  if (verdict !== null) return verdict.winner === null ? 0 : verdict.winner === side ? VICTORY : -VICTORY;
  let strength = 0;
  for (const unit of field.units) {
    if (unit.health === 0) continue;
    strength += (unit.side === side ? 1 : -1) * unit.points * (0.45 + (0.55 * unit.health) / unit.maxHealth);
  }
  const held = field.beacons.reduce((sum, beacon) => sum + Math.sign(leadAt(field, beacon, side)), 0);
  const lead = progress.score[side] - progress.score[otherSide(side)] + held;
  const roundsLeft = schedule.rounds - progress.round;
  return BEACON_POINT * lead + strength * Math.min(1, 0.2 + roundsLeft / 4);
}
