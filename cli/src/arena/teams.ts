import type { Seating } from "#shared/engine/driver/game.js";
import type { LoadedGame } from "#server/games/load.js";

export interface ArenaSeat {
  seatId: string;
  side: string;
}

/** The seats that one bot plays in a match: a side, or a single seat. */
export interface Team {
  name: string;
  seatIds: string[];
}

/** The seats that a match needs, and then more, a side at a time, until there are `wanted` or the room is full. */
export function fillSeats({ capacity, mustFill, minimum }: Seating, wanted: number): ArenaSeat[] {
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

/**
 * In a built-in game, the sides that quick match fills. In an outside game every side, or if all sit on one side,
 * every seat.
 */
export function teamsOf(game: LoadedGame, seats: ArenaSeat[]): Team[] {
  const contested = game.isBuiltIn ? game.quickMatch?.sides : undefined;
  const sides = [...new Set(contested ?? seats.map(({ side }) => side))];
  if (!contested && sides.length === 1) return seats.map(({ seatId }) => ({ name: seatId, seatIds: [seatId] }));
  return sides.map((name) => ({ name, seatIds: seats.flatMap(({ seatId, side }) => (side === name ? seatId : [])) }));
}
