import type { Reading } from "#shared/engine/chance/win-model.js";
import type { Explorer, MansionBoard, SeenRoom } from "#shared/games/mansion/board.js";

export type MansionModel = "standard" | "classic";

/** What the explored rooms say. */
interface Survey {
  explored: number;
  lairs: number;
  whispers: number;
  /** The fewest steps to the exit that a draught has told of, or Infinity. */
  draught: number;
  /** Steps from the bravest explorer to the exit, by way of a room with a draught, or Infinity. */
  steps: number;
}

function survey({ rooms, size }: MansionBoard, from: Explorer): Survey {
  const found = { explored: 0, lairs: 0, whispers: 0, draught: Infinity, steps: Infinity };
  for (let row = 0; row < size; row++) {
    const seen = rooms[row] as (SeenRoom | null)[];
    for (let col = 0; col < size; col++) {
      const room = seen[col];
      if (!room) continue;
      found.explored++;
      if (room.lair) found.lairs++;
      if (room.clues === null) continue;
      const { whispers, draught } = room.clues;
      found.whispers += whispers;
      if (draught === null) continue;
      found.draught = Math.min(found.draught, draught);
      found.steps = Math.min(found.steps, draught + Math.abs(row - from.row) + Math.abs(col - from.col));
    }
  }
  return found;
}

/** One escape wins the match for the explorers, though it goes on for the others. */
export function hasAnyoneEscaped({ players }: MansionBoard): boolean {
  return Object.values(players).some(({ fate }) => fate === "escaped");
}

/** A mansion with someone inside and nobody out yet, in numbers. After a change here, run `npm run outlook:fit`. */
export function readMansion(board: MansionBoard): Reading<MansionModel> {
  const { house, size, round } = board;
  const inside = Object.values(board.players).filter(({ fate }) => fate === "inside");
  const bravest = inside.reduce((best, other) => (other.courage > best.courage ? other : best));
  const { explored, lairs, whispers, draught, steps } = survey(board, bravest);
  const isWarm = draught !== Infinity;
  const toMidnight = house ? Math.max(0, house.midnight - round) : 0;
  const roundsLeft = house ? toMidnight + bravest.courage / house.dread : 0;
  const terms = [
    1,
    Math.log(bravest.courage / 100),
    Math.min(bravest.courage, 400) / 100,
    Math.log(size / 9),
    explored / size ** 2,
    Math.log(inside.length),
    (10 * lairs) / (explored + 10),
  ];
  if (house === null) return { model: "classic", terms, scales: [1] };
  terms.push(
    Math.log(roundsLeft / 40),
    toMidnight / size / 4,
    Math.log(house.dread / 15),
    whispers / (explored + 5),
    Number(bravest.dark > 0),
    isWarm ? Math.log(1 + draught) : 0,
    isWarm ? Math.log(1 + steps) : 0,
  );
  return { model: "standard", terms, scales: [1, Number(isWarm)] };
}
