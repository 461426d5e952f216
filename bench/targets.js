import { percentile } from "./statistics.js";
import {
  BOARDGAME,
  COLYSEUS,
  DURABLE_OBJECTS,
  EMBEDDED,
  FLOOR,
  LARGE_GAME,
  OURS,
  SMALL_GAME,
  THREE_PROCESSES,
} from "./systems.js";

const CPU = "CPU per command, µs";
const MEDIAN = "at 1,000 a second: median, ms";
const P99 = "at 1,000 a second: 99th percentile, ms";

/** The target of `bench:compare`, when it is given a checkout of this commit. */
export const FIRST_RELEASE = { commit: "6d347cd02fc3a64548a15898a53dd8225ddcebb7", atMost: 1.1 };

/** Each is a figure of one system, mostly over another's in the same round. One with no bound is only reported. */
const TARGETS = [
  { figure: CPU, of: EMBEDDED, against: DURABLE_OBJECTS, atMost: 0.45 },
  { figure: MEDIAN, of: EMBEDDED, against: DURABLE_OBJECTS, atMost: 1 },
  { figure: P99, of: OURS, against: COLYSEUS, atMost: 1.5 },
  { figure: P99, of: EMBEDDED, against: COLYSEUS, atMost: 1.5 },
  { figure: CPU, of: SMALL_GAME, against: OURS, atMost: 1.2 },
  { figure: "ticking rooms on one core", of: OURS, against: COLYSEUS, atLeast: 0.7 },
  ...Object.entries({ duel: 15, skirmish: 35 }).flatMap(([game, atMost]) =>
    [`quiet ${game}`, `finished ${game}`, `finished ${game} and its replay`].map((room) => ({
      figure: `a ${room} in Redis, KB`,
      of: OURS,
      atMost,
    })),
  ),

  { figure: CPU, of: OURS, against: COLYSEUS, atMost: 1.2 },
  { figure: CPU, of: OURS, against: BOARDGAME, atMost: 0.1 },
  { figure: CPU, of: THREE_PROCESSES, against: OURS, atMost: 1.6 },
  { figure: "Redis's part of that CPU, µs", of: OURS, against: FLOOR, atMost: 2.5 },
  { figure: "bytes per diff", of: OURS, against: BOARDGAME, atMost: 1 },
  { figure: MEDIAN, of: OURS, against: COLYSEUS, atMost: 2 },
  { figure: "retained per connection at 10,000, KB", of: OURS, against: COLYSEUS, atMost: 1 },
  { figure: "resident per connection at 10,000, KB", of: OURS, against: COLYSEUS, atMost: 1 },
  { figure: "5,000 spectators: CPU per diff, ms", of: OURS, against: COLYSEUS, atMost: 1.1 },

  { figure: CPU, of: OURS, against: DURABLE_OBJECTS },
  { figure: CPU, of: OURS, against: FLOOR },
  { figure: CPU, of: LARGE_GAME, against: OURS },
];

export function verdict(value, { atMost, atLeast }) {
  if (atMost !== undefined) return `at most ${atMost}: ${value <= atMost ? "met" : "MISSED"}`;
  if (atLeast !== undefined) return `at least ${atLeast}: ${value >= atLeast ? "met" : "MISSED"}`;
  return "";
}

/** The targets that were measured, each with its value in every round that has one, and a verdict on their median. */
export function judge(figures) {
  return TARGETS.flatMap((target) => {
    const { figure, of, against } = target;
    const values = (figures[figure]?.[of] ?? [])
      .map((value, round) => (against ? value / figures[figure][against]?.[round] : value))
      .filter(Number.isFinite);
    return values.length > 0 ? [{ ...target, values, verdict: verdict(percentile(values, 0.5), target) }] : [];
  });
}
