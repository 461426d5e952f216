import type { Place } from "#shared/engine/core/place.js";
import type { MansionBoard, SeenRoom } from "#shared/games/mansion/board.js";
import { allPlaces, indexOf, neighbours } from "#shared/games/mansion/grid.js";

/** A board's rooms in one list, row after row. Bots know a room by its index in it. */
export interface Chart {
  size: number;
  rooms: (SeenRoom | null)[];
  places: readonly Place[];
  /** The rooms one step from each. */
  around: readonly (readonly number[])[];
}

const layouts = new Map<number, Pick<Chart, "places" | "around">>();

export function chartOf({ size, rooms }: MansionBoard): Chart {
  let layout = layouts.get(size);
  if (!layout) {
    const places = allPlaces(size);
    layout = { places, around: places.map((place) => neighbours(size, place).map((next) => indexOf(size, next))) };
    layouts.set(size, layout);
  }
  return { size, rooms: rooms.flat(), ...layout };
}

export function unexplored({ rooms }: Chart): number[] {
  return [...rooms.keys()].filter((index) => rooms[index] === null);
}
