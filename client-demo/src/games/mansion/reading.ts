import { type Place, distance, placeName } from "#shared/engine/core/place.js";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import type { MansionBoard, SeenRoom } from "#shared/games/mansion/board.js";
import { cluesInWords } from "#shared/games/mansion/clue-words.js";
import { DIRECTIONS, type Direction, isWithin, neighbours, reachable, step } from "#shared/games/mansion/grid.js";
import { MARK_LOOKS } from "./pictures.js";

export function roomAt(board: MansionBoard, { row, col }: Place): SeenRoom | null {
  return board.rooms[row]?.[col] ?? null;
}

/** Whether a room next to this one has no whispers. Any harder deduction is left to the player. */
export function isPlainlySafe(board: MansionBoard, place: Place): boolean {
  return neighbours(board.size, place).some((next) => roomAt(board, next)?.clues?.whispers === 0);
}

/** What a step into a room would meet, in a word or two. */
export function whatAwaits(board: MansionBoard, place: Place): string {
  const room = roomAt(board, place);
  if (!isWithin(board.size, place)) return "Wall";
  if (!room) return isPlainlySafe(board, place) ? "No monster" : "Unknown";
  if (room.locked) return "Locked";
  if (room.monster) return `${BESTIARY[room.monster.kind].title} −${room.monster.fright}`;
  if (room.exit) return "Exit";
  if (room.snack === "waiting") return "Scooby Snack";
  return room.explored ? "Explored" : "Empty";
}

export function whyNoStep(board: MansionBoard, to: Place): string | null {
  if (!isWithin(board.size, to)) return "That is the outer wall.";
  return roomAt(board, to)?.locked ? "Those doors are locked for good." : null;
}

/** All that the map shows of a room, for a screen reader. */
export function describeRoom(board: MansionBoard, place: Place): string {
  const room = roomAt(board, place);
  const mark = board.marks.find((other) => distance(other, place) === 0);
  const here = Object.values(board.players).filter((one) => one.fate === "inside" && distance(one, place) === 0);
  return [
    `${placeName(place)}: ${room ? whatAwaits(board, place) : `Unexplored${isPlainlySafe(board, place) ? ", no monster" : ""}`}.`,
    room?.lair && !room.monster && "A monster's lair, now empty.",
    room?.clues && cluesInWords(room.clues),
    mark && `Marked: ${MARK_LOOKS[mark.mark].title}.`,
    here.length > 0 && `Here: ${here.map(({ name }) => name).join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The first step of the shortest walk to a room that meets no monster before it, if there is one. */
export function firstStep(board: MansionBoard, from: Place, to: Place): Direction | undefined {
  const nearestFirst = reachable(board.size, to, (place) => {
    const room = roomAt(board, place);
    return room !== null && room.monster === null && !room.exit;
  });
  const next = distance(from, to) > 0 && nearestFirst.find((place) => distance(place, from) === 1);
  return next ? DIRECTIONS.find((direction) => distance(step(from, direction), next) === 0) : undefined;
}
