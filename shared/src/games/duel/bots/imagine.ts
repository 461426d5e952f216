import type { Random } from "#shared/engine/chance/random.js";
import type { DuelBoard } from "#shared/games/duel/board.js";
import { Duel } from "#shared/games/duel/duel.js";
import { type Library, Tome, shuffledDeck } from "#shared/games/duel/tome.js";

/** The duel on a board, with a guess at its decks: the spells that are not in sight, in an order of chance. */
export function imagine(board: DuelBoard, library: Library, random: Random): Duel {
  const inSight = [...board.tome];
  for (const seatId of board.order) inSight.push(...(board.people[seatId]?.spells ?? []));
  const hero = shuffledDeck(library, "hero", inSight, random);
  const enemy = shuffledDeck(library, "enemy", inSight, random);
  return new Duel(board, new Tome(library, board.tome, { decks: { hero, enemy }, random }));
}
