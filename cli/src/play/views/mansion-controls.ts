import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { type Place, placeName } from "#shared/engine/core/place.js";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import { MARKS, type MansionBoard, POINTS_A_ROUND, SNACK_COURAGE } from "#shared/games/mansion/board.js";
import { DIRECTIONS, type Direction, isWithin, step } from "#shared/games/mansion/grid.js";
import type { Action } from "#shared/engine/protocol/state.js";
import { type Controls, asked } from "./view.js";

const STANDARD_HELP = [
  "A room's digit counts the monsters' lairs left, right, above and below it.",
  "* is a lair whose monster has left. It still counts.",
  "~3 is a draught: the exit is 3 steps from there. Far from it the air is still.",
  "From midnight on, each round costs courage: half as much in company.",
  "Walking into an unknown lair stirs the house: midnight comes sooner, or costs more.",
  `An escape scores its courage, and ${POINTS_A_ROUND} for each round left before midnight.`,
];

export const mansionControls: Controls<MansionBoard> = {
  welcome: "The door locks behind you. Find the way out while your courage lasts. Type left, right, up, down or help.",
  summary: "Type left, right, up, down or help.",

  help: ({ options }) => [
    `Reach the exit with courage above 0. A Scooby Snack (S) gives ${SNACK_COURAGE}.`,
    ...(options.hasFloorplan ? [] : ["The exit is in a room along the outer wall."]),
    ...(options.rules === "classic" ? [] : STANDARD_HELP),
    ...(options.rules === "classic" || options.hasFloorplan
      ? []
      : ["The digits always prove a way out: you need never guess."]),
    ...Object.values(BESTIARY).map(({ letter, title, fright, haunt }) => `${letter} ${title}, -${fright}. ${haunt}`),
    "",
    "left right up down   move; l r u d and the arrow keys do the same",
    "mark C4 danger       chalk a room: danger (!), safe (+), go (>) or clear",
  ],

  understand(words, board, seatId) {
    const [verb, ...rest] = words;
    if (verb === "mark" || verb === "m") return mark(rest, board, board.players[seatId] as Place);
    const [word, more] = verb === "go" || verb === "move" ? rest : words;
    const direction = more === undefined && directionOf(word);
    return direction ? asked("move", { direction }) : null;
  },
};

function directionOf(word: string | undefined): Direction | undefined {
  return DIRECTIONS.find((direction) => word === direction || word === direction[0]);
}

function mark([where = "", word = "danger"]: string[], { size }: MansionBoard, me: Place): Outcome<{ action: Action }> {
  const direction = directionOf(where);
  const named = /^([a-z])(\d+)$/.exec(where) && { row: Number(where.slice(1)) - 1, col: where.charCodeAt(0) - 97 };
  const place = direction ? step(me, direction) : named;
  if (!place || !isWithin(size, place)) {
    const last = placeName({ row: size - 1, col: size - 1 });
    return refuse("INVALID", `Name a room from A1 to ${last}, or a direction: mark B2 danger.`);
  }
  const mark = word === "clear" ? null : MARKS.find((known) => known === word);
  if (mark === undefined) return refuse("INVALID", `A mark is ${MARKS.join(", ")} or clear.`);
  return asked("mark", { ...place, mark });
}
