import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { placeName } from "#shared/engine/core/place.js";
import { type Side, otherSide } from "#shared/games/skirmish/army/side.js";
import { type FieldUnit, type SkirmishBoard, fieldOf } from "#shared/games/skirmish/board.js";
import { unitsToAct } from "#shared/games/skirmish/choices.js";
import { MOST_DAMAGE } from "#shared/games/skirmish/deploy.js";
import { DIE_FACES } from "#shared/games/skirmish/odds.js";
import { unitLines } from "./skirmish-choices.js";
import { letterOf, sideOfSeat, unitsOf } from "./skirmish-signs.js";
import { type Controls, type Understood, asked } from "./view.js";

const SUMMARY = "Type show UNIT, move UNIT CELL, attack UNIT FOE, pass UNIT or help.";
const FILLERS = ["to", "on", "at", "with"];

type Command = (words: string[], board: SkirmishBoard, side: Side) => Understood;
type Found = Outcome<{ unit: FieldUnit }>;

const COMMANDS: [string[], Command][] = [
  [["show", "s"], show],
  [["move", "m", "go"], move],
  [["attack", "a"], attack],
  [["cast", "c"], cast],
  [["learn", "l"], learn],
  [["pass", "p", "hold"], pass],
];

export const skirmishControls: Controls<SkirmishBoard> = {
  welcome: `Hold the beacons (*) when each round ends. ${SUMMARY}`,
  summary: SUMMARY,
  stepOfTurn: ({ activeUnitId }) => activeUnitId,

  help: () => [
    "The sides take turns to activate a unit. It may move, and then it attacks,",
    "learns a spell or passes. After each round, a beacon gives a point to the side",
    "with more units on it or next to it. Most points win, or the last army left.",
    `A die of ${DIE_FACES} hits at or under quality, and is stopped at or under defense.`,
    `One attack with dice takes at most ${MOST_DAMAGE} health.`,
    "",
    "A unit goes by its letter or its name. Once it has moved, leave it out.",
    "show B               any unit's numbers, rules, reach and odds (s)",
    "move B D6            move to a cell (m)",
    "attack B k           roll its dice at a foe (a)",
    "learn B SPELL        learn a spell, by the start of its name (l)",
    "cast B SPELL at k    cast a spell that it has learned (c)",
    "pass B               end its activation (p)",
  ],

  understand([verb = "", ...rest], board, seatId) {
    const command = COMMANDS.find(([verbs]) => verbs.includes(verb))?.[1];
    return command ? command(operands(rest, board), board, sideOfSeat(board, seatId)) : null;
  },
};

const squeezed = (text: string): string => text.toLowerCase().replace(/[\s-]/g, "");

/** The words that matter, with a name such as "archer 2" as one. */
function operands(words: string[], { units }: SkirmishBoard): string[] {
  const labels = Object.values(units).map(({ label }) => squeezed(label));
  const joined = words
    .join(" ")
    .replace(/(\S+) (\d+)\b/g, (both) => (labels.includes(squeezed(both)) ? squeezed(both) : both));
  return joined.split(/[ ,]+/).filter((word) => word !== "" && !FILLERS.includes(word));
}

function findUnit(word: string, board: SkirmishBoard, sides: Side[], whose: string): Found {
  const units = sides.flatMap((side) => unitsOf(board, side));
  const exact = units.find((unit) => [letterOf(board, unit).toLowerCase(), squeezed(unit.label)].includes(word));
  // A single letter is never the start of a name, or a slip would move another unit.
  const named = units.filter(({ label, health }) => word.length > 1 && health > 0 && squeezed(label).startsWith(word));
  const [unit, another] = exact ? [exact] : named;
  if (!unit) return refuse("INVALID", `There is no "${word.slice(0, 40)}" among ${whose}.`);
  return another ? refuse("INVALID", `That could be ${unit.label} or ${another.label}.`) : { ok: true, unit };
}

/** With no word, the one unit that can act. */
function findActor(word: string | undefined, board: SkirmishBoard, side: Side): Found {
  if (word !== undefined) return findUnit(word, board, [side], "your units");
  if (board.sideToAct !== side) return refuse("NOT_YOUR_TURN", "It is not your turn.");
  const units = unitsToAct(fieldOf(board), board);
  if (units.length === 1) return { ok: true, unit: units[0] as FieldUnit };
  return refuse("INVALID", `Say first which unit acts: ${units.map((unit) => letterOf(board, unit)).join(", ")}.`);
}

/** `[UNIT] SPELL`, where the spell's name may be several words, or only their start. */
function findCaster(words: string[], board: SkirmishBoard, side: Side): Outcome<{ unitId: string; spellId: string }> {
  const hasUnit = words.length > 1 && findActor(words[0], board, side).ok;
  const actor = findActor(hasUnit ? words[0] : undefined, board, side);
  if (!actor.ok) return actor;
  const typed = words.slice(hasUnit ? 1 : 0).join("");
  const matches = board.tome.filter(({ name }) => typed !== "" && squeezed(name).startsWith(squeezed(typed)));
  const [spell, another] = matches;
  if (spell && !another) return { ok: true, unitId: actor.unit.id, spellId: spell.id };
  return refuse("INVALID", `Say which spell: ${(spell ? matches : board.tome).map(({ name }) => name).join(", ")}.`);
}

function show([word]: string[], board: SkirmishBoard, side: Side): Understood {
  const found = word ? findUnit(word, board, [side, otherSide(side)], "the units") : findActor(word, board, side);
  return found.ok ? { ok: true, explanation: unitLines(board, found.unit) } : found;
}

function move(words: string[], board: SkirmishBoard, side: Side): Understood {
  const cells = board.terrain.flatMap((line, row) => [...line].map((_, col) => ({ row, col })));
  const to = cells.find((cell) => placeName(cell).toLowerCase() === words.at(-1));
  if (!to || words.length > 2) return refuse("INVALID", "Name a unit and a cell of the map, as in move B D6.");
  const actor = findActor(words.at(-2), board, side);
  return actor.ok ? asked("move", { unitId: actor.unit.id, to }) : actor;
}

function attack(words: string[], board: SkirmishBoard, side: Side): Understood {
  if (words.length === 0 || words.length > 2) return refuse("INVALID", "Name a unit and a foe, as in attack B k.");
  const actor = findActor(words.at(-2), board, side);
  if (!actor.ok) return actor;
  const foe = findUnit(words.at(-1) as string, board, [otherSide(side)], "your foes");
  return foe.ok ? asked("attack", { unitId: actor.unit.id, targetId: foe.unit.id }) : foe;
}

function cast(words: string[], board: SkirmishBoard, side: Side): Understood {
  if (words.length < 2) return refuse("INVALID", "Name a unit, a spell and a foe, as in cast B SPELL at k.");
  const caster = findCaster(words.slice(0, -1), board, side);
  if (!caster.ok) return caster;
  const foe = findUnit(words.at(-1) as string, board, [otherSide(side)], "your foes");
  return foe.ok ? asked("attack", { unitId: caster.unitId, spellId: caster.spellId, targetId: foe.unit.id }) : foe;
}

function learn(words: string[], board: SkirmishBoard, side: Side): Understood {
  const caster = findCaster(words, board, side);
  return caster.ok ? asked("learnSpell", { unitId: caster.unitId, spellId: caster.spellId }) : caster;
}

function pass([word]: string[], board: SkirmishBoard, side: Side): Understood {
  if (word === undefined) return asked("pass", {});
  const actor = findActor(word, board, side);
  return actor.ok ? asked("pass", { unitId: actor.unit.id }) : actor;
}
