import { type Board, type TournamentRecord, isToBePaired } from "#server/features/tournaments/record.js";

/**
 * Who is to meet whom in a round, counted from 0, by the circle method: one entrant stays put while the others turn, and
 * sides alternate as in Berger's tables. In an odd field one is alone, and rests.
 */
export function scheduleOf(entrants: number, round: number): number[][] {
  const turning = entrants - 1 + (entrants % 2);
  return Array.from({ length: (turning + 1) / 2 }, (_, step) => {
    const pair = [(round + step) % turning, step === 0 ? turning : (round - step + turning) % turning];
    return ((step === 0 ? round : step) % 2 === 0 ? pair : pair.reverse()).filter((entrant) => entrant < entrants);
  });
}

/** The next round. Whoever rests, or was to meet someone who has left or is away, has a bye. */
export function pairRoundRobin({ entrants, rounds }: TournamentRecord): Board[] {
  const isIn = entrants.map(isToBePaired);
  return scheduleOf(entrants.length, rounds.length)
    .map((pair) => pair.filter((entrant) => isIn[entrant]))
    .sort((one, other) => other.length - one.length)
    .flatMap(([first, second]): Board[] => {
      if (first === undefined) return [];
      return [second === undefined ? [first, null, "bye"] : [first, second, null]];
    });
}
