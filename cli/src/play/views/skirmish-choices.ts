import { placeName } from "#shared/engine/core/place.js";
import { STATS } from "#shared/games/skirmish/army/profile.js";
import { describeTraits } from "#shared/games/skirmish/army/traits.js";
import { type FieldUnit, type SkirmishBoard, fieldOf } from "#shared/games/skirmish/board.js";
import { learnableSpells, legalActions, strikesFrom, unitsToAct } from "#shared/games/skirmish/choices.js";
import { destinations } from "#shared/games/skirmish/movement.js";
import { forecastStrike } from "#shared/games/skirmish/odds.js";
import { type Line, styled } from "#cli/play/lines.js";
import { fieldLines } from "./skirmish-field.js";
import { letterOf, signOf } from "./skirmish-signs.js";

const MOST_STRIKES_SHOWN = 4;

/** What the side to act can do now, the most useful first. */
export function choiceLines(board: SkirmishBoard): Line[] {
  const field = fieldOf(board);
  const units = unitsToAct(field, board);
  const [first] = units;
  if (!first) return [];
  if (board.activeUnitId !== null) {
    const open = [...strikes(board, first), ...lessons(board, first)];
    if (open.length === 0) return [[`${first.label} has moved, and has no foe in range. Type pass.`]];
    return [[`${first.label} has moved. Type pass, show, or:`], ...open];
  }
  const armed = units.flatMap((unit) => {
    const targets = targetsOf(board, unit);
    return targets.length > 0 ? `${letterOf(board, unit)} on ${targets.join(" ")}` : [];
  });
  const letter = letterOf(board, first);
  const moves = legalActions(field, board).flatMap(({ event, payload }) => {
    return event === "move" && payload.unitId === first.id ? `move ${letter} ${placeName(payload.to)}` : [];
  });
  return [
    [`Pick a unit marked >, as in: ${[`show ${letter}`, ...moves.slice(0, 1), `pass ${letter}`].join(", ")}.`],
    ...(armed.length > 0 ? [[`Can attack without moving: ${armed.join(", ")}.`]] : []),
  ];
}

/** One unit: where it can go, its numbers and rules, and what it can do from where it stands. */
export function unitLines(board: SkirmishBoard, unit: FieldUnit): Line[] {
  if (unit.health === 0) return [[`${unit.label} is dead.`]];
  const cells = unit.id === board.activeUnitId ? [] : destinations(fieldOf(board), unit);
  const upgrades = unit.upgrades.length > 0 ? ` with ${unit.upgrades.join(", ")}` : "";
  const attacks = strikes(board, unit);
  const rules = describeTraits(unit.traits).join(" ");
  return [
    ...fieldLines(board, 0, cells),
    [signOf(board, unit), styled("bold", ` ${unit.label}`), `${upgrades}, on ${placeName(unit)}`],
    [STATS.map((stat) => `${stat} ${unit[stat]}`).join(", ")],
    ...(rules ? [[rules]] : []),
    ...(cells.length > 0 ? [[`Reaches (+): ${cells.map(placeName).sort().join(" ")}`]] : []),
    ...lessons(board, unit),
    ...attacks.slice(0, MOST_STRIKES_SHOWN),
    ...(attacks.length > MOST_STRIKES_SHOWN
      ? [[`  Those are the best. All in range: ${targetsOf(board, unit).join(" ")}`]]
      : []),
  ];
}

function targetsOf(board: SkirmishBoard, unit: FieldUnit): string[] {
  return [...new Set(strikesFrom(fieldOf(board), unit, unit).map(({ target }) => letterOf(board, target)))];
}

function lessons(board: SkirmishBoard, unit: FieldUnit): Line[] {
  const spells = learnableSpells(fieldOf(board), unit);
  const offers = spells.map(({ name, power, range }) => `${name} (${power} damage, range ${range})`);
  return spells.length > 0 ? [["  ", styled("bold", "learn"), ` ${offers.join(", ")}`]] : [];
}

function strikes(board: SkirmishBoard, unit: FieldUnit): Line[] {
  const field = fieldOf(board);
  const stance = { from: unit, moved: unit.id === board.activeUnitId };
  return strikesFrom(field, unit, unit)
    .map((strike) => ({ ...strike, ...forecastStrike(field, unit, strike, stance) }))
    .sort((one, other) => other.kill - one.kill || other.damage - one.damage)
    .map(({ target, spell, damage, kill }) => {
      const who = stance.moved ? "" : `${letterOf(board, unit)} `;
      const command = `${spell ? "cast" : "attack"} ${who}${spell ? `${spell.name} at ` : ""}${letterOf(board, target)}`;
      const harm = `${spell ? damage : `about ${damage.toFixed(1)}`} damage, ${Math.round(kill * 100)}% to kill`;
      return ["  ", styled("bold", command), `  ${target.label}: ${harm}`];
    });
}
