import { distance } from "#shared/engine/core/place.js";
import type { Random } from "#shared/engine/chance/random.js";
import type { Difficulty, MansionRules } from "./board.js";
import { CLASSIC_RESIDENTS, LEVELS } from "./difficulty.js";
import { withoutGuesses } from "./fair-plan.js";
import { hasSafeRoute } from "./floorplan.js";
import { allPlaces, indexOf, isByOuterWall, middleOf } from "./grid.js";

/**
 * A floorplan with its exit by the outer wall, too far off to be felt from the middle room. Plans with no safe route
 * are thrown away whole: clearing a path would leave a tell-tale corridor. Under the standard rules the whispers
 * prove a way out.
 */
export function generateFloorplan(size: number, difficulty: Difficulty, rules: MansionRules, random: Random): string[] {
  const level = LEVELS[difficulty];
  const residents = [...(rules === "classic" ? CLASSIC_RESIDENTS : level.residents)];
  const monsters = Math.round(level.monsters[rules] * size * size);
  const snacks = Math.round(level.snacks * size * size);
  const places = allPlaces(size);
  const middle = middleOf(size);
  const exit = random.pick(
    places.filter((place) => isByOuterWall(size, place) && distance(place, middle) > level.remoteness * size),
  );
  // Where there is space for it, nobody's first step is a gamble.
  const hall = size >= 5 ? 1 : 0;
  const free = places.filter((place) => place !== exit && distance(place, middle) > hall);
  for (;;) {
    const letters = places.map((place): string => (place === exit ? "E" : "."));
    const furnished = random.shuffled(free).slice(0, monsters + snacks);
    for (const [index, place] of furnished.entries()) {
      letters[indexOf(size, place)] = index < monsters ? random.pick(residents) : "S";
    }
    if (!hasSafeRoute(rowsOf(letters, size))) continue;
    const indexes = free.map((place) => indexOf(size, place));
    return rowsOf(rules === "classic" ? letters : withoutGuesses(letters, indexes, random), size);
  }
}

function rowsOf(letters: readonly string[], size: number): string[] {
  return Array.from({ length: size }, (_, row) => letters.slice(row * size, (row + 1) * size).join(""));
}
