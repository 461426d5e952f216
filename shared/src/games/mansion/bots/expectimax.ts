import { type Place, distance } from "#shared/engine/core/place.js";
import { neighbours } from "#shared/games/mansion/grid.js";

/** The steps that it takes, on average, to rule out one of several rooms that give the same draught. */
const STEPS_A_DOUBT = 0.4;

/** A search for the exit on an open floor. `budget` counts the positions that may still be looked at. */
export interface Search {
  size: number;
  draughtRange: number;
  budget: number;
}

/**
 * The steps still to walk from a room, on average over the places where the exit can be. Chance decides what the
 * draught says there. If the air is still, the explorer picks the best next step, for `depth` steps, and after that
 * heads for the nearest place left.
 */
export function expectedSteps(search: Search, at: Place, exits: readonly Place[], depth: number): number {
  search.budget--;
  const beyond: Place[] = [];
  const alike: number[] = [];
  let total = 0;
  for (const exit of exits) {
    const steps = distance(at, exit);
    if (steps > search.draughtRange) beyond.push(exit);
    else {
      const others = alike[steps] ?? 0;
      alike[steps] = others + 1;
      total += steps + 2 * others * STEPS_A_DOUBT;
    }
  }
  if (beyond.length > 0) {
    const choices = depth > 0 ? neighbours(search.size, at) : [towardsNearest(at, beyond)];
    total += beyond.length * (1 + Math.min(...choices.map((next) => expectedSteps(search, next, beyond, depth - 1))));
  }
  return exits.length === 0 ? 0 : total / exits.length;
}

function towardsNearest(at: Place, exits: readonly Place[]): Place {
  const goal = exits.reduce((nearest, exit) => (distance(at, exit) < distance(at, nearest) ? exit : nearest));
  const [down, across] = [goal.row - at.row, goal.col - at.col];
  return Math.abs(down) > Math.abs(across)
    ? { row: at.row + Math.sign(down), col: at.col }
    : { row: at.row, col: at.col + Math.sign(across) };
}
