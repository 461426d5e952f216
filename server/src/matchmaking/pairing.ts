const CLOSE_RATINGS = 100;
const WIDENING_PER_SECOND = 50;

/** A player's place in the queue. */
export interface Ticket {
  playerId: string;
  name: string;
  game: string;
  /** Null for either. */
  side: string | null;
  rating: number;
  since: number;
  /** Until when each waiting connection holds it. Their processes keep pushing that on, so a dead one's hold lapses. */
  holds: Record<string, number>;
  commandKeys: string[];
}

export type Sides = readonly [string, string];

/** Pairs off one game's tickets, each pair in the order of `sides`. Who has waited longest gets their closest first. */
export function pairOff(tickets: Ticket[], sides: Sides, now: number): [Ticket, Ticket][] {
  const waiting = tickets
    .filter(({ holds }) => Object.values(holds).some((until) => until > now))
    .sort((one, other) => one.since - other.since);
  const fits = (first: Ticket, second: Ticket): boolean =>
    (first.side ?? sides[0]) === sides[0] && (second.side ?? sides[1]) === sides[1];
  const lot = ({ holds }: Ticket): string => Object.keys(holds).join();
  const pairs: [Ticket, Ticket][] = [];
  for (let one = waiting.shift(); one; one = waiting.shift()) {
    let nearest = CLOSE_RATINGS + (WIDENING_PER_SECOND * Math.max(0, now - one.since)) / 1000;
    let best: Ticket | undefined;
    for (const other of waiting) {
      const gap = Math.abs(one.rating - other.rating);
      if ((best ? gap < nearest : gap <= nearest) && (fits(one, other) || fits(other, one)))
        [best, nearest] = [other, gap];
    }
    if (!best) continue;
    waiting.splice(waiting.indexOf(best), 1);
    // Where both ways round would do, the random ids of their holds decide.
    pairs.push(fits(one, best) && (!fits(best, one) || lot(one) < lot(best)) ? [one, best] : [best, one]);
  }
  return pairs;
}
