import type { Random } from "#shared/engine/chance/random.js";
import { HARMLESS } from "./floorplan.js";
import { allPlaces, indexOf, middleOf, neighbours } from "./grid.js";

/** A plan's letters in one list, row after row, and the rooms one step from each. */
interface Plan {
  letters: string[];
  around: number[][];
  middle: number;
}

/** What an explorer who never guesses can come to know: the rooms that they can enter, and the lairs that they can place. */
interface Knowledge {
  entered: Set<number>;
  lairs: Set<number>;
}

/**
 * Moves monsters until the exit can be reached with no guess. Each comes from anywhere along the edge of what can be
 * deduced, and goes to one of the `free` rooms beyond it, so no corridor points to the exit.
 */
export function withoutGuesses(letters: readonly string[], free: readonly number[], random: Random): string[] {
  const size = Math.sqrt(letters.length);
  const around = allPlaces(size).map((place) => neighbours(size, place).map((next) => indexOf(size, next)));
  const plan = { letters: [...letters], around, middle: indexOf(size, middleOf(size)) };
  const exit = letters.indexOf("E");
  // No room that was ever on the edge gains a monster, and each pass takes one from there. So this ends.
  const touched = new Set<number>();
  for (let known = deduce(plan); !known.entered.has(exit); known = deduce(plan)) {
    const edge = new Set([...known.entered].flatMap((room) => around[room] ?? []));
    for (const room of edge) touched.add(room);
    const blockers = [...edge].filter((room) => isLair(plan, room));
    const doubtful = blockers.filter((room) => !known.lairs.has(room));
    const from = random.pick(doubtful.length > 0 ? doubtful : blockers);
    const beyond = free.filter((room) => plan.letters[room] === "." && !touched.has(room));
    if (beyond.length > 0) plan.letters[random.pick(beyond)] = plan.letters[from] as string;
    plan.letters[from] = ".";
  }
  return plan.letters;
}

function isLair({ letters }: Plan, room: number): boolean {
  return !HARMLESS.includes(letters[room] ?? ".");
}

/** Reads one room's whispers at a time, as a person does, until nothing more follows. */
function deduce(plan: Plan): Knowledge {
  const [entered, lairs] = [new Set([plan.middle]), new Set<number>()];
  for (let before = 0; before < entered.size + lairs.size;) {
    before = entered.size + lairs.size;
    for (const room of entered) {
      const open = (plan.around[room] ?? []).filter((next) => !entered.has(next) && !lairs.has(next));
      const haunted = open.filter((next) => isLair(plan, next)).length;
      if (haunted === 0) for (const next of open) entered.add(next);
      else if (haunted === open.length) for (const next of open) lairs.add(next);
    }
  }
  return { entered, lairs };
}
