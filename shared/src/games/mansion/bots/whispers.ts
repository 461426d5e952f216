import type { Chart } from "./chart.js";

/** The chance of a lair where no clue reaches. */
const USUAL_DANGER = 0.22;

/** Exactly `lairs` of these unexplored rooms hold a monster. */
interface Tally {
  rooms: number[];
  lairs: number;
}

/** The chance of a monster in each room, from one clue at a time: what a quick look at the map gives. */
export function roughDanger(chart: Chart): number[] {
  return readWhispers(chart).danger;
}

/**
 * The chance of a monster in each room, from every arrangement of lairs that fits all the clues at once. A tangle of
 * clues that takes more than `budget` tries keeps its rough figures.
 */
export function exactDanger(chart: Chart, budget: number): number[] {
  const { danger, open } = readWhispers(chart);
  const left = new Set(open);
  for (const first of left) {
    const tangle = [first];
    left.delete(first);
    for (const { rooms } of tangle) {
      for (const other of left) {
        if (other.rooms.some((room) => rooms.includes(room)) && left.delete(other)) tangle.push(other);
      }
    }
    for (const [room, chance] of weigh(tangle, budget)) danger[room] = chance;
  }
  return danger;
}

function readWhispers({ rooms, around }: Chart): { danger: number[]; open: Tally[] } {
  const known = rooms.map((room) => (room === null ? null : Number(room.lair)));
  let open = rooms.flatMap((room, index) => {
    return room?.clues ? [{ rooms: [...(around[index] ?? [])], lairs: room.clues.whispers }] : [];
  });
  for (let learned = true; learned;) {
    learned = false;
    open = open.filter((tally) => {
      for (const room of tally.rooms) tally.lairs -= known[room] ?? 0;
      tally.rooms = tally.rooms.filter((room) => known[room] === null);
      if (tally.lairs > 0 && tally.lairs < tally.rooms.length) return true;
      for (const room of tally.rooms) known[room] = tally.lairs === 0 ? 0 : 1;
      learned ||= tally.rooms.length > 0;
      return false;
    });
  }
  const danger = known.map((lair, index) => (rooms[index] ? 0 : (lair ?? USUAL_DANGER)));
  for (const tally of open) {
    for (const room of tally.rooms) danger[room] = Math.max(danger[room] ?? 0, tally.lairs / tally.rooms.length);
  }
  return { danger, open };
}

function weigh(tangle: Tally[], budget: number): [room: number, chance: number][] {
  const rooms = [...new Set(tangle.flatMap((tally) => tally.rooms))];
  const counts = tangle.map((tally) => ({ tally, lairs: tally.lairs, undecided: tally.rooms.length }));
  const touching = rooms.map((room) => counts.filter(({ tally }) => tally.rooms.includes(room)));
  const haunted = rooms.map(() => 0);
  let tries = 0;

  /** The weight of all the ways to finish an arrangement that is decided up to `depth` and weighs `weight` so far. */
  const arrange = (depth: number, weight: number): number => {
    const affected = touching[depth];
    if (!affected) return weight;
    if (++tries > budget) return 0;
    let total = 0;
    for (const count of affected) count.undecided--;
    for (const lair of [0, 1]) {
      for (const count of affected) count.lairs -= lair;
      if (affected.every(({ lairs, undecided }) => lairs >= 0 && lairs <= undecided)) {
        const below = arrange(depth + 1, weight * (lair ? USUAL_DANGER : 1 - USUAL_DANGER));
        haunted[depth] = (haunted[depth] ?? 0) + lair * below;
        total += below;
      }
      for (const count of affected) count.lairs += lair;
    }
    for (const count of affected) count.undecided++;
    return total;
  };

  const total = arrange(0, 1);
  return tries > budget ? [] : rooms.map((room, index) => [room, (haunted[index] ?? 0) / total]);
}
