import type { Place } from "#shared/engine/core/place.js";

/** The four ways to step. */
export const DIRECTIONS = ["left", "right", "up", "down"] as const;

/** One of the four ways to step. */
export type Direction = (typeof DIRECTIONS)[number];

export function step({ row, col }: Place, direction: Direction): Place {
  if (direction === "left" || direction === "right") return { row, col: direction === "left" ? col - 1 : col + 1 };
  return { row: direction === "up" ? row - 1 : row + 1, col };
}

export function isWithin(size: number, { row, col }: Place): boolean {
  return row >= 0 && col >= 0 && row < size && col < size;
}

export function isByOuterWall(size: number, { row, col }: Place): boolean {
  return row === 0 || col === 0 || row === size - 1 || col === size - 1;
}

export function neighbours(size: number, place: Place): Place[] {
  return DIRECTIONS.map((direction) => step(place, direction)).filter((next) => isWithin(size, next));
}

export function middleOf(size: number): Place {
  return { row: Math.floor(size / 2), col: Math.floor(size / 2) };
}

/** Where a room comes in `allPlaces`, which goes row after row. */
export function indexOf(size: number, { row, col }: Place): number {
  return row * size + col;
}

export function allPlaces(size: number): Place[] {
  return Array.from({ length: size * size }, (_, index) => ({ row: Math.floor(index / size), col: index % size }));
}

/** `start`, and every room that can be walked to from it through open ones, nearest first. */
export function reachable(size: number, start: Place, isOpen: (place: Place) => boolean): Place[] {
  const found = [start];
  const seen = new Set([indexOf(size, start)]);
  for (const place of found) {
    for (const next of neighbours(size, place)) {
      const index = indexOf(size, next);
      if (seen.has(index)) continue;
      seen.add(index);
      if (isOpen(next)) found.push(next);
    }
  }
  return found;
}
