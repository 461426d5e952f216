import { distance } from "#shared/engine/core/place.js";
import type { Cell, Field, FieldUnit, Progress, SkirmishSpell } from "./board.js";
import { tryLearning } from "./duel-rules.js";
import { destinations } from "./movement.js";

export type SkirmishAction =
  | { event: "move"; payload: { unitId: string; to: Cell } }
  | { event: "attack"; payload: { unitId?: string; targetId: string; spellId?: string } }
  | { event: "learnSpell"; payload: { unitId?: string; spellId: string } }
  | { event: "pass"; payload: { unitId?: string } };

/** An attack that is open to a unit: with its dice if `spell` is null. */
export interface Strike {
  target: FieldUnit;
  spell: SkirmishSpell | null;
}

export function rangeOf(unit: FieldUnit, spell: SkirmishSpell | null): number {
  return spell === null ? unit.range : spell.range + (unit.traits.caster ?? 1) - 1;
}

/** Every attack that the unit could make if it stood on this cell. */
export function strikesFrom(field: Field, unit: FieldUnit, from: Cell): Strike[] {
  const strikes: Strike[] = [];
  for (const target of field.units) {
    if (target.side === unit.side || target.health === 0) continue;
    const steps = distance(from, target);
    if (steps <= unit.range) strikes.push({ target, spell: null });
    if (unit.spells.length === 0) continue;
    for (const spell of field.tome) {
      if (steps <= rangeOf(unit, spell) && unit.spells.includes(spell.id)) strikes.push({ target, spell });
    }
  }
  return strikes;
}

export function learnableSpells({ tome }: Field, unit: FieldUnit): SkirmishSpell[] {
  return unit.traits.caster ? tome.filter((spell) => tryLearning(unit, spell, tome).ok) : [];
}

/** The units that may act now: the one that has just moved, or else all of the side's that are ready. */
export function unitsToAct(field: Field, { sideToAct, activeUnitId }: Progress): FieldUnit[] {
  return field.units.filter((unit) =>
    activeUnitId === null ? unit.side === sideToAct && unit.ready && unit.health > 0 : unit.id === activeUnitId,
  );
}

export function attackAction(unit: FieldUnit, { target, spell }: Strike): SkirmishAction {
  return { event: "attack", payload: { unitId: unit.id, targetId: target.id, ...(spell && { spellId: spell.id }) } };
}

/** Every move, attack and lesson that is open now, and `pass`. */
export function legalActions(field: Field, progress: Progress): SkirmishAction[] {
  const actions: SkirmishAction[] = [];
  for (const unit of unitsToAct(field, progress)) {
    const unitId = unit.id;
    for (const strike of strikesFrom(field, unit, unit)) actions.push(attackAction(unit, strike));
    for (const { id: spellId } of learnableSpells(field, unit)) {
      actions.push({ event: "learnSpell", payload: { unitId, spellId } });
    }
    const open = progress.activeUnitId === null ? destinations(field, unit) : [];
    for (const to of open) actions.push({ event: "move", payload: { unitId, to } });
    actions.push({ event: "pass", payload: { unitId } });
  }
  return [...actions, { event: "pass", payload: {} }];
}
