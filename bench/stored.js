// What a room takes in Redis: while it is played, once it has gone quiet, and once it has finished.
import { setTimeout as delay } from "node:timers/promises";
import { scaled } from "./scale.js";
import { recordMatch } from "./scripts.js";
import { OURS, withSystem } from "./systems.js";

const [MATCHES, ROOMS] = [50, 200].map(scaled);
/** By then the server has begun to pack every room that is left alone. */
const QUIET_SECONDS = scaled(60);
const [POLL_MS, MOST_POLLS] = [3000, 10];
const BYTES = `
  local bytes = 0
  for _, key in ipairs(redis.call('KEYS', ARGV[1])) do bytes = bytes + redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0) end
  return bytes`;
/** Every key of the buckets: rooms, their indexes and their replays. */
const [ALL, REPLAYS] = ["duskhall:{*", "duskhall:{*}:archive*"];

const kilobytes = (system, keys) => Number(system.redisCli("eval", BYTES, "0", keys)) / ROOMS / 1000;

async function play(system, scripts) {
  const load = await system.startLoad();
  await load("open", { rooms: ROOMS, spectators: 0, scripts });
  await load("closedLoop");
}

async function settledSize(system) {
  await delay(QUIET_SECONDS * 1000);
  for (let poll = 0; poll < MOST_POLLS; poll++) {
    const before = kilobytes(system, ALL);
    await delay(POLL_MS);
    const size = kilobytes(system, ALL);
    if (Math.abs(size - before) < before / 1000) return size;
  }
  throw new Error("The rooms' size in Redis did not settle.");
}

function sizes(name, game, scripts) {
  const unfinished = scripts.map(({ setup, moves }) => ({ setup, moves: moves.slice(0, -1) }));
  return [
    withSystem(name, {}, async (system) => {
      await play(system, unfinished);
      return {
        [`a live ${game} in Redis, KB`]: kilobytes(system, ALL),
        [`a quiet ${game} in Redis, KB`]: await settledSize(system),
      };
    }),
    withSystem(name, {}, async (system) => {
      await play(system, scripts);
      const size = await settledSize(system);
      return {
        [`a finished ${game} in Redis, KB`]: size - kilobytes(system, REPLAYS),
        [`a finished ${game} and its replay in Redis, KB`]: size,
      };
    }),
  ];
}

export const stored = {
  systems: [OURS],
  rounds: 1,
  /** Nothing here is timed, so each case has a Redis of its own and they all wait at once. */
  async measure(name) {
    const cases = ["duel", "skirmish"].flatMap((game) => {
      const scripts = Array.from({ length: MATCHES }, (_, seed) => recordMatch(game, seed));
      return sizes(name, game, scripts);
    });
    // Even if one fails, the others must have stopped before the next workload starts.
    await Promise.allSettled(cases);
    return Object.assign({}, ...(await Promise.all(cases)));
  },
};
