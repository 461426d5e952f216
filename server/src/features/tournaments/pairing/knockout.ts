import type { Random } from "#shared/engine/chance/random.js";
import { MOST_KNOCKOUT_MATCHES } from "#shared/engine/protocol/tournaments.js";
import { type Board, type Entrant, type TournamentRecord, isToBePaired } from "#server/features/tournaments/record.js";

/** By entrant, their slot in the bracket in a round, counted from 1. The top seeds meet as late as they can. */
export function slotsOf(entrants: Entrant[], round: number): number[] {
  let lines = [1];
  while (lines.length < entrants.length) lines = lines.flatMap((seed, _, { length }) => [seed, 2 * length + 1 - seed]);
  return entrants.map(({ seed = 0 }) => lines.indexOf(seed) >> round);
}

/** The next round, with sides by lot. Whoever is alone in their slot has a bye. */
export function pairKnockout({ entrants, rounds }: TournamentRecord, random: Random): Board[] {
  const slots = slotsOf(entrants, rounds.length + 1);
  const playing = entrants.flatMap((entrant, at) => (isToBePaired(entrant) ? at : []));
  return [...new Set(slots)]
    .sort((one, other) => one - other)
    .map((slot) => random.shuffled(playing.filter((at) => slots[at] === slot)))
    .flatMap(([first, second]): Board[] => {
      if (first === undefined) return [];
      return [second === undefined ? [first, null, "bye"] : [first, second, null]];
    });
}

/** A match that neither has lost. */
function isUndecided([, , result, forfeit]: Board): boolean {
  return result === "draw" || (result === "void" && !forfeit);
}

function matchesOf(entrant: number, boards: Board[]): Board[] {
  return boards.filter(([first, second]) => first === entrant || second === entrant);
}

/** What must follow a board that has just been given its result: the same two again, with sides swapped, or nothing. */
export function replayOf(board: Board, boards: Board[]): Board[] {
  const [first, second] = board;
  const isDue = second !== null && isUndecided(board) && matchesOf(first, boards).length < MOST_KNOCKOUT_MATCHES;
  return isDue ? [[second, first, null]] : [];
}

/** Who goes through by a board. Null if both are out, and undefined if it does not settle that. */
export function winnerOf(board: Board, boards: Board[], entrants: Entrant[]): number | null | undefined {
  const [first, second, result] = board;
  if (second === null) return first;
  if (result === null) return undefined;
  if (!isUndecided(board)) return result === "void" ? null : result === "first" ? first : second;
  if (matchesOf(first, boards).at(-1) !== board) return undefined;
  return (entrants[first]?.seed ?? 0) < (entrants[second]?.seed ?? 0) ? first : second;
}

/** Those whom a round has put out so far. Someone who had left before it is on no board. */
export function knockedOutIn(boards: Board[], entrants: Entrant[]): Set<number> {
  const surviving = boards.flatMap((board) => {
    const winner = winnerOf(board, boards, entrants);
    return winner !== undefined ? [winner] : board[2] === null ? board.slice(0, 2) : [];
  });
  return new Set([...entrants.keys()].filter((at) => !surviving.includes(at)));
}
