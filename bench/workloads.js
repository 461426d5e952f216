// Each workload measures one freshly started system once, and gives its figures by name.
import { setTimeout as delay } from "node:timers/promises";
import { recordMatch } from "./scripts.js";
import { percentile } from "./statistics.js";
import { OURS, SYSTEMS, withSystem } from "./systems.js";
import { ticks } from "./ticks.js";

const COLYSEUS = "Colyseus, at once";

/** Figures that are compared are measured turn about, so that a spell of noise falls on both or is left out. */
class Samples {
  #byName = {};

  add(name, value) {
    (this.#byName[name] ??= []).push(value);
  }

  medians() {
    return Object.fromEntries(Object.entries(this.#byName).map(([name, values]) => [name, percentile(values, 0.5)]));
  }
}

/** The CPU of the server and its Redis for each command of a closed loop. */
export async function cost(system, load, request) {
  const [before, startedAt] = [system.cpu(), performance.now()];
  const { commands, bytes } = await load("closedLoop", request);
  const [after, seconds] = [system.cpu(), (performance.now() - startedAt) / 1000];
  const redis = (after.redis - before.redis) / commands;
  return {
    total: (after.server - before.server) / commands + redis,
    redis,
    perSecond: commands / seconds,
    bytes: bytes / commands / 4,
  };
}

export async function warmedUp(system, rooms) {
  const load = await system.startLoad();
  await load("open", { rooms });
  await load("closedLoop", { seconds: 4 });
  return load;
}

async function loadTime(url, roomIds) {
  const times = [];
  for (const roomId of roomIds) {
    const startedAt = performance.now();
    await (await fetch(`${url}/api/rooms/${roomId}`)).json();
    times.push(performance.now() - startedAt);
  }
  return percentile(times, 0.5);
}

export const WORKLOADS = {
  duels: {
    systems: Object.keys(SYSTEMS),
    rounds: 5,
    async measure(system, name) {
      const load = await warmedUp(system, 250);
      const { total, redis, perSecond, bytes } = await cost(system, load, { seconds: 4 });
      const figures = { "CPU per command, µs": total, "commands a second": perSecond, "bytes per diff": bytes };
      if (redis > 0) figures["Redis's part of that CPU, µs"] = redis;
      // 1,000 commands a second is most of what it can take on one core, so its delay would be that of a queue.
      if (name.startsWith("boardgame.io")) return figures;
      await load("paced", { perSecond: 1000, seconds: 3 });
      const before = system.cpu();
      const times = (await load("paced", { perSecond: 1000, seconds: 10 })).map(({ took }) => took);
      const after = system.cpu();
      if (name === OURS) {
        const [stored] = await system.metrics("command_seconds_count");
        await system.rewriteRedisFile();
        figures["a rewrite of Redis's file: CPU per command in it, µs"] = (system.cpu().redis - after.redis) / stored;
      }
      return {
        ...figures,
        "at 1,000 a second: median, ms": percentile(times, 0.5),
        "at 1,000 a second: 99th percentile, ms": percentile(times, 0.99),
        "at 1,000 a second: CPU per command, µs":
          (after.server + after.redis - before.server - before.redis) / times.length,
      };
    },
  },

  memory: {
    systems: [OURS, COLYSEUS],
    async measure(system) {
      const load = await system.startLoad();
      const figures = {};
      const empty = await system.memory();
      for (const [rooms, connections] of [
        [250, 1000],
        [2250, 10_000],
      ]) {
        await load("open", { group: rooms, rooms });
        await load("closedLoop", { group: rooms, turns: 8 });
        await delay(1000);
        const full = await system.memory();
        for (const kind of ["retained", "resident"]) {
          figures[`${kind} per connection at ${connections.toLocaleString("en")}, KB`] =
            (full[kind] - empty[kind]) / connections / 1000;
        }
      }
      return figures;
    },
  },

  audience: {
    systems: [OURS, COLYSEUS],
    async measure(system) {
      const [count, warmUp, commands] = [5000, 6, 16];
      const [players, spectators] = [await system.startLoad(), await system.startLoad()];
      const [roomId] = await players("open", { rooms: 1, spectators: 0 });
      await spectators("spectate", { roomId, count });
      await players("paced", { perSecond: 1, seconds: warmUp });
      await spectators("hearings", { commands: warmUp, count });
      await delay(500);
      const before = system.cpu();
      const timings = await players("paced", { perSecond: 2, seconds: commands / 2 });
      const lastHeard = (await spectators("hearings", { commands: warmUp + commands, count })).slice(warmUp);
      const after = system.cpu();
      return {
        "5,000 spectators: CPU per diff, ms":
          (after.server + after.redis - before.server - before.redis) / commands / 1000,
        "5,000 spectators: the players hear, ms": percentile(
          timings.map(({ took }) => took),
          0.5,
        ),
        "5,000 spectators: the last one hears, ms": percentile(
          timings.map(({ sentAt }, index) => lastHeard[index] - sentAt),
          0.5,
        ),
      };
    },
  },

  rooms: {
    systems: [OURS],
    measure: (small) =>
      withSystem(OURS, {}, async (large) => {
        const sizes = {
          250: [small, await warmedUp(small, 250)],
          "2,500": [large, await warmedUp(large, 2500)],
        };
        const samples = new Samples();
        for (let pass = 0; pass < 7; pass++) {
          for (const [rooms, [system, load]] of Object.entries(sizes))
            samples.add(`${rooms} rooms: CPU per command, µs`, (await cost(system, load, { seconds: 2 })).total);
        }
        return samples.medians();
      }),
  },

  age: {
    systems: [OURS],
    async measure(system) {
      const load = await system.startLoad();
      const cold = await system.startServer({ ROOM_CACHE_SECONDS: "0.01" });
      const versions = { "10,000": 10_000, 100: 100 };
      const roomIds = {};
      for (const [group, version] of Object.entries(versions)) {
        roomIds[group] = await load("open", { group, rooms: 10 });
        await load("closedLoop", { group, turns: version - 4 });
      }
      const samples = new Samples();
      for (let pass = 0; pass < 7; pass++) {
        for (const group in versions)
          samples.add(`version ${group}: loading a cold room, ms`, await loadTime(cold.url, roomIds[group]));
        await delay(600);
      }
      for (let pass = 0; pass < 5; pass++) {
        for (const group in versions)
          samples.add(`version ${group}: CPU per command, µs`, (await cost(system, load, { group, turns: 64 })).total);
      }
      return samples.medians();
    },
  },

  bots: {
    systems: [OURS],
    env: { BOT_DELAY_MS: "0" },
    async measure(system) {
      const load = await warmedUp(system, 50);
      await load("keepBotsBusy", { rooms: 20 });
      await load("paced", { perSecond: 200, seconds: 3 });
      const [seconds, count] = await system.metrics("bot_seconds_sum", "bot_seconds_count");
      const times = (await load("paced", { perSecond: 200, seconds: 10 })).map(({ took }) => took);
      const [secondsAfter, countAfter] = await system.metrics("bot_seconds_sum", "bot_seconds_count");
      return {
        "beside 20 hard bots: 99th percentile, ms": percentile(times, 0.99),
        "20 hard bots: mean wait for a move, ms": ((secondsAfter - seconds) / (countAfter - count)) * 1000,
      };
    },
  },

  games: {
    systems: [OURS],
    async measure(system) {
      const load = await system.startLoad();
      const figures = {};
      for (const game of ["duel", "mansion", "skirmish"]) {
        const scripts = Array.from({ length: 25 }, (_, seed) => recordMatch(game, seed));
        for (const group of ["warm-up", "timed"]) await load("open", { group, rooms: 250, scripts });
        await load("closedLoop", { group: "warm-up" });
        figures[`standard ${game}: CPU per command, µs`] = (await cost(system, load, { group: "timed" })).total;
      }
      return figures;
    },
  },

  stored: {
    systems: [OURS],
    rounds: 1,
    /** The rooms and their indexes, once 200 matches stand before their last move. */
    async measure(system) {
      const load = await system.startLoad();
      const [figures, rooms] = [{}, 200];
      for (const game of ["duel", "skirmish", "mansion"]) {
        const scripts = Array.from({ length: 50 }, (_, seed) => recordMatch(game, seed));
        const before = system.roomBytes();
        await load("open", { group: game, rooms, spectators: 0, scripts });
        await load("closedLoop", { group: game });
        figures[`standard ${game}: Redis's memory at its last move, KB`] = (system.roomBytes() - before) / rooms / 1000;
      }
      return figures;
    },
  },

  ticks,
};
