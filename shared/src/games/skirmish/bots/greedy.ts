import type { Bot } from "#shared/engine/driver/game.js";
import { distance } from "#shared/engine/core/place.js";
import { type Field, type FieldUnit, type SkirmishBoard, fieldOf } from "#shared/games/skirmish/board.js";
import { attackAction, learnableSpells, strikesFrom, unitsToAct } from "#shared/games/skirmish/choices.js";
import { destinations } from "#shared/games/skirmish/movement.js";
import { forecastStrike } from "#shared/games/skirmish/odds.js";
import { type Plan, best, firstStep, passAction } from "./plan.js";

/** Always the activation with the most expected damage. With none to be done, it closes on the nearest foe. */
export const greedyBot: Bot<SkirmishBoard> = ({ state: { board }, random }) => {
  const field = fieldOf(board);
  const plans = unitsToAct(field, board).flatMap((unit) => greedyPlans(field, unit, board.activeUnitId !== null));
  return firstStep(best(plans, (plan) => plan.promise + random() / 1000));
};

function greedyPlans(field: Field, unit: FieldUnit, moved: boolean): Plan[] {
  const foes = field.units.filter((other) => other.side !== unit.side && other.health > 0);
  const spells = learnableSpells(field, unit);
  const idle: Plan["deed"] =
    spells.length === 0
      ? passAction(unit)
      : { event: "learnSpell", payload: { unitId: unit.id, spellId: best(spells, (spell) => spell.power).id } };
  return [null, ...(moved ? [] : destinations(field, unit))].flatMap((to) => {
    const from = to ?? unit;
    const attacks = strikesFrom(field, unit, from).map((strike) => {
      const { damage } = forecastStrike(field, unit, strike, { from, moved: moved || to !== null });
      return { unit, to, deed: attackAction(unit, strike), promise: damage };
    });
    return [...attacks, { unit, to, deed: idle, promise: -Math.min(...foes.map((foe) => distance(from, foe))) }];
  });
}
