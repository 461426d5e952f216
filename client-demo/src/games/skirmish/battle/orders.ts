import { placeName } from "#shared/engine/core/place.js";
import type { Cell, Field, FieldUnit, SkirmishSpell } from "#shared/games/skirmish/board.js";
import {
  type SkirmishAction,
  attackAction,
  learnableSpells,
  rangeOf,
  strikesFrom,
} from "#shared/games/skirmish/choices.js";
import { DIE_FACES, type Forecast, type Modifier, forecastStrike, oddsOf } from "#shared/games/skirmish/odds.js";
import { icon } from "#client/design/index.js";

/** An attack or a lesson on offer, with what it would do. */
export interface Order {
  action: SkirmishAction;
  icon: string;
  title: string;
  /** What to expect. */
  outlook: string;
  /** How that comes about. */
  working: string;
  /** For a phone, where the foe's sheet stands above the button. */
  brief: { title: string; outlook: string };
  aim?: Forecast & { targetId: string };
}

/** All that a unit could do from a cell, the most damage first. */
export function ordersFor(field: Field, unit: FieldUnit, from: Cell, moved: boolean): Order[] {
  const attacks = strikesFrom(field, unit, from).map((strike) => {
    const { target, spell } = strike;
    const { damage, kill } = forecastStrike(field, unit, strike, { from, moved });
    return {
      action: attackAction(unit, strike),
      icon: spell?.icon ?? icon("crossed-swords"),
      title: `${spell ? `Cast ${spell.name} at` : "Attack"} ${target.label} on ${placeName(target)}`,
      outlook: spell
        ? `${damage} damage${kill === 1 ? ", and it falls" : ""}.`
        : `About ${damage.toFixed(1)} damage, ${percent(kill)} to kill.`,
      working: spell ? "" : describeRoll(field, unit, target, from, moved),
      brief: {
        title: spell ? `Cast ${spell.name}` : "Attack",
        outlook: spell ? `${damage} damage` : `${damage.toFixed(1)} damage, ${percent(kill)} to kill`,
      },
      aim: { targetId: target.id, damage, kill },
    };
  });
  attacks.sort((one, other) => other.aim.damage - one.aim.damage);
  return [...attacks, ...learnableSpells(field, unit).map((spell) => lesson(unit, spell))];
}

function lesson(unit: FieldUnit, spell: SkirmishSpell): Order {
  return {
    action: { event: "learnSpell", payload: { unitId: unit.id, spellId: spell.id } },
    icon: spell.icon,
    title: `Learn ${spell.name}`,
    outlook: `${spell.power} sure damage, range ${rangeOf(unit, spell)}.`,
    working: "",
    brief: { title: `Learn ${spell.name}`, outlook: `${spell.power} damage, range ${rangeOf(unit, spell)}` },
  };
}

function describeRoll(field: Field, unit: FieldUnit, target: FieldUnit, from: Cell, moved: boolean): string {
  const modifiers: Modifier[] = [];
  const { dice, hitOn, saveOn } = oddsOf(field, unit, target, { from, moved }, modifiers);
  const reasons = modifiers.map(({ cause, stat, amount }) => {
    return ` ${cause}: ${amount > 0 ? "+" : "−"}${Math.abs(amount)} ${stat}.`;
  });
  const riposte = target.traits.riposte ? " It ripostes at close quarters." : "";
  const { mostDamage = Infinity } = field;
  const limit = mostDamage < Math.min(dice, target.health) ? `, at most ${mostDamage} damage` : "";
  const roll = `${dice} dice, hits ${hitOn} in ${DIE_FACES}, saves ${saveOn} in ${DIE_FACES}${limit}.`;
  return `${roll}${reasons.join("")}${riposte}`;
}

/** Never rounds a chance into a certainty. */
function percent(chance: number): string {
  if (chance > 0 && chance < 0.01) return "under 1%";
  return `${Math.min(99, Math.round(chance * 100))}%`;
}
