import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import type { Place } from "#shared/engine/core/place.js";
import { counted } from "#shared/engine/core/text.js";
import { BESTIARY, MONSTER_KINDS } from "./bestiary.js";
import { LARGEST_SIZE, SMALLEST_SIZE } from "./board.js";
import { allPlaces, middleOf, reachable } from "./grid.js";

export const HARMLESS = [".", "E", "S"];
export const LETTERS = [...HARMLESS, ...MONSTER_KINDS.map((kind) => BESTIARY[kind].letter)];

function letterAt(rows: readonly string[], { row, col }: Place): string {
  return rows[row]?.[col] ?? "";
}

export function hasSafeRoute(rows: readonly string[]): boolean {
  const safe = reachable(rows.length, middleOf(rows.length), (place) => HARMLESS.includes(letterAt(rows, place)));
  return safe.some((place) => letterAt(rows, place) === "E");
}

/** Says why a mansion cannot be built from these rows, if it cannot. `nameRow` words a row's index for the message. */
export function checkFloorplan(
  rows: readonly string[],
  nameRow: (row: number) => string = (row) => `row ${row + 1}`,
): Outcome<object, "INVALID"> {
  const size = rows.length;
  for (const [row, letters] of rows.entries()) {
    const unknown = [...letters].find((letter) => !LETTERS.includes(letter));
    if (unknown) return invalid(`${nameRow(row)} has ${quoted(unknown)}, which is not one of ${LETTERS.join(" ")}`);
  }
  if (size === 0) return invalid("there are no rooms in it");
  const uneven = rows.findIndex((letters) => letters.length !== size);
  if (uneven >= 0) {
    const [rooms, allRows] = [counted(rows[uneven]?.length ?? 0, "room"), counted(size, "row")];
    return invalid(`${nameRow(uneven)} has ${rooms}, but a plan of ${allRows} must be square`);
  }
  if (size < SMALLEST_SIZE || size > LARGEST_SIZE) {
    return invalid(`its size is ${size}, and sizes run from ${SMALLEST_SIZE} to ${LARGEST_SIZE}`);
  }

  const [exit, second] = allPlaces(size).filter((place) => letterAt(rows, place) === "E");
  if (!exit) return invalid("there is no exit: mark one room with E");
  if (second) return invalid(`${nameRow(second.row)} has a second exit, after the one in ${nameRow(exit.row)}`);
  const middle = middleOf(size);
  if (letterAt(rows, middle) !== ".") {
    return invalid(`${nameRow(middle.row)} has ${letterAt(rows, middle)} in the middle room, which must be empty`);
  }
  if (!hasSafeRoute(rows)) {
    return invalid(`there is no route from the middle room to the exit in ${nameRow(exit.row)} that meets no monster`);
  }
  return { ok: true };
}

function invalid(cause: string): Refusal<"INVALID"> {
  return refuse("INVALID", cause);
}

/** A character that might not show, or might steer a terminal, goes by its number. */
function quoted(character: string): string {
  if (/^[\p{L}\p{N}\p{P}\p{S} ]$/u.test(character)) return `"${character}"`;
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}
