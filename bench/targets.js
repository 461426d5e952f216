import { FLOOR, OURS, THREE_PROCESSES } from "./systems.js";

const COLYSEUS = "Colyseus, at once";
const CPU = "CPU per command, µs";
const against = (figure, system, limit) => ({ figure, base: figure, system, limit });
const within = (figure, base, limit) => ({ figure, base, system: OURS, limit });
const atMost = (figure, limit) => ({ figure, limit });

/** Each is a figure of Duskhall on Redis, mostly over another figure of the same round, and the most that it may be. */
export const TARGETS = [
  against(CPU, COLYSEUS, 1.2),
  against("Redis's part of that CPU, µs", FLOOR, 2.5),
  against(`at 1,000 a second: ${CPU}`, FLOOR, 1.3),
  against("at 1,000 a second: median, ms", FLOOR, 1.3),
  { ...against(CPU, OURS, 1.6), of: THREE_PROCESSES },
  atMost("standard duel: Redis's memory at its last move, KB", 15),
  atMost("standard skirmish: Redis's memory at its last move, KB", 35),
  against(CPU, "boardgame.io", 0.1),
  against("at 1,000 a second: median, ms", COLYSEUS, 2),
  against("at 1,000 a second: 99th percentile, ms", COLYSEUS, 2),
  ...["retained", "resident"].flatMap((kind) =>
    ["1,000", "10,000"].map((count) => against(`${kind} per connection at ${count}, KB`, COLYSEUS, 1)),
  ),
  against("5,000 spectators: CPU per diff, ms", COLYSEUS, 1.1),
  within("5,000 spectators: the players hear, ms", "5,000 spectators: the last one hears, ms", 0.2),
  against("bytes per diff", "boardgame.io, deltaState", 1),
  within(`2,500 rooms: ${CPU}`, `250 rooms: ${CPU}`, 1.25),
  within(`version 10,000: ${CPU}`, `version 100: ${CPU}`, 1.25),
  within("version 10,000: loading a cold room, ms", "version 100: loading a cold room, ms", 2),
  within(`standard mansion: ${CPU}`, `standard duel: ${CPU}`, 2),
  within(`standard skirmish: ${CPU}`, `standard duel: ${CPU}`, 2),
];
