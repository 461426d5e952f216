import { distance } from "#shared/engine/core/place.js";
import { isAtBeacon, leadAt, weightOf } from "#shared/games/skirmish/beacons.js";
import type { Cell, Field, FieldUnit } from "#shared/games/skirmish/board.js";
import { type Strike, attackAction, learnableSpells, strikesFrom } from "#shared/games/skirmish/choices.js";
import { WOODS, terrainAt } from "#shared/games/skirmish/grid.js";
import { destinations } from "#shared/games/skirmish/movement.js";
import { forecastStrike } from "#shared/games/skirmish/odds.js";
import { type Plan, best, passAction } from "./plan.js";

// Rules of thumb that look no further than one activation. Everything is valued in army points.
const BEACON = 14;
const STEP_FROM_BEACON = 2;
const COVER = 2;
const FIRST_SPELL = 20;

function worthOfStrike(field: Field, unit: FieldUnit, strike: Strike, from: Cell, moved: boolean): number {
  const { damage, kill } = forecastStrike(field, unit, strike, { from, moved });
  const { target, spell } = strike;
  const riposte = spell === null && distance(from, target) === 1 ? (target.traits.riposte ?? 0) * (1 - kill) : 0;
  return (
    target.points * ((0.6 * damage) / target.maxHealth + 0.5 * kill) - (0.6 * unit.points * riposte) / unit.maxHealth
  );
}

/** What the unit would add at each beacon: most where it tips the count. */
function needsAtBeacons(field: Field, unit: FieldUnit): number[] {
  const weight = weightOf(unit);
  return field.beacons.map((beacon) => {
    const without = leadAt(field, beacon, unit.side) - (isAtBeacon(unit, beacon) ? weight : 0);
    const gain = Math.sign(without + weight) - Math.sign(without);
    return BEACON * (gain > 0 ? gain : without < 0 ? 0.5 : 0.2);
  });
}

function worthOfCell(field: Field, cell: Cell, needs: number[]): number {
  let pull = -Infinity;
  for (let index = 0; index < needs.length; index++) {
    const need = needs[index] as number;
    const steps = distance(cell, field.beacons[index] as Cell) - 1;
    pull = Math.max(pull, steps <= 0 ? need : need / 2 - steps * STEP_FROM_BEACON);
  }
  return pull + (terrainAt(field, cell) === WOODS ? COVER : 0);
}

/** For each cell that the unit can end on, the deed that looks best there. `moved` says that it has used its move. */
export function plansFor(field: Field, unit: FieldUnit, moved: boolean): Plan[] {
  const needs = needsAtBeacons(field, unit);
  const here = worthOfCell(field, unit, needs);
  const idle = idleDeed(field, unit);
  return [null, ...(moved ? [] : destinations(field, unit))].map((to) => {
    const from = to ?? unit;
    let chosen: Strike | null = null;
    let worth = idle.worth;
    for (const strike of strikesFrom(field, unit, from)) {
      const value = worthOfStrike(field, unit, strike, from, moved || to !== null);
      if (value > worth) [chosen, worth] = [strike, value];
    }
    const deed = chosen ? attackAction(unit, chosen) : idle.deed;
    return { unit, to, deed, promise: worth + worthOfCell(field, from, needs) - here };
  });
}

/** What to do with nobody worth attacking: a caster learns, starting with a spell that has both power and range. */
function idleDeed(field: Field, unit: FieldUnit): { deed: Plan["deed"]; worth: number } {
  const spells = learnableSpells(field, unit);
  if (spells.length === 0) return { deed: passAction(unit), worth: 0 };
  const spell = best(spells, ({ power, range }) => power * Math.min(range, 4));
  const deed = { event: "learnSpell", payload: { unitId: unit.id, spellId: spell.id } } as const;
  return { deed, worth: unit.spells.length === 0 ? FIRST_SPELL : 1 };
}
