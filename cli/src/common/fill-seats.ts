import type { Seating } from "#shared/engine/driver/game.js";

export interface FilledSeat {
  seatId: string;
  side: string;
}

/** The seats that a match needs, and then more, a side at a time, until there are `wanted` or the room is full. */
export function fillSeats({ capacity, mustFill, minimum }: Seating, wanted: number): FilledSeat[] {
  const sides = Object.entries(capacity).map(([side, most]) => {
    return { side, most, count: mustFill ? most : Math.min(most, Math.max(1, minimum?.[side] ?? 1)) };
  });
  for (let seated = sides.reduce((sum, { count }) => sum + count, 0); seated < wanted; seated++) {
    const [emptiest] = sides.filter(({ count, most }) => count < most).sort((one, other) => one.count - other.count);
    if (emptiest) emptiest.count++;
  }
  return sides.flatMap(({ side, count }) => {
    return Array.from({ length: count }, (_, index) => ({ seatId: `${side}${index + 1}`, side }));
  });
}
