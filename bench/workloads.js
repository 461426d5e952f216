// Each workload measures one system once, and gives its figures by name.
import { setTimeout as delay } from "node:timers/promises";
import { warmedUp, withCpu } from "./cost.js";
import { scaled } from "./scale.js";
import { percentile } from "./statistics.js";
import { stored } from "./stored.js";
import { COLYSEUS, DURABLE_OBJECTS, EMBEDDED, LARGE_GAME, OURS, SYSTEMS, withSystem } from "./systems.js";
import { ticks } from "./ticks.js";

const fresh = (work, settings) => (name) => withSystem(name, settings, (system) => work(system, name));
const delays = (timings) => timings.map(({ took }) => took);

export const WORKLOADS = {
  cpu: {
    systems: Object.keys(SYSTEMS),
    rounds: 3,
    measure: fresh(async (system, name) => {
      // With 250 large rooms, none would get as far as a snapshot, which is part of their cost.
      const load = await warmedUp(system, name === LARGE_GAME ? 25 : 250);
      const [{ commands, bytes }, cpu] = await withCpu(system, () => load("closedLoop", { seconds: scaled(4) }));
      return {
        "CPU per command, µs": cpu.total / commands,
        ...(cpu.redis > 0 && { "Redis's part of that CPU, µs": cpu.redis / commands }),
        "bytes per diff": bytes / commands / 4,
      };
    }),
  },

  delay: {
    systems: [OURS, COLYSEUS, EMBEDDED, DURABLE_OBJECTS],
    rounds: 3,
    measure: fresh(async (system, name) => {
      const load = await warmedUp(system, 250);
      const perSecond = scaled(1000);
      await load("paced", { perSecond, seconds: scaled(2) });
      // Only the median of Durable Objects is compared, and that needs no full minute.
      const isBrief = name === DURABLE_OBJECTS;
      const seconds = scaled(isBrief ? 10 : 60);
      const [timings, cpu] = await withCpu(system, () => load("paced", { perSecond, seconds }));
      return {
        "at 1,000 a second: CPU per command, µs": cpu.total / timings.length,
        "at 1,000 a second: median, ms": percentile(delays(timings), 0.5),
        ...(!isBrief && { "at 1,000 a second: 99th percentile, ms": percentile(delays(timings), 0.99) }),
      };
    }),
  },

  ticks,

  stored,

  memory: {
    systems: [OURS, COLYSEUS],
    rounds: 1,
    measure: fresh(async (system) => {
      const load = await system.startLoad();
      const rooms = scaled(2500);
      const empty = await system.memory();
      await load("open", { rooms });
      await load("closedLoop", { turns: 8 });
      await delay(1000);
      const full = await system.memory();
      const each = (kind) => (full[kind] - empty[kind]) / (rooms * 4) / 1000;
      return {
        "retained per connection at 10,000, KB": each("retained"),
        "resident per connection at 10,000, KB": each("resident"),
      };
    }),
  },

  audience: {
    systems: [OURS, COLYSEUS],
    rounds: 1,
    measure: fresh(async (system) => {
      const [count, warmUp, seconds] = [5000, 6, 8].map(scaled);
      const commands = seconds * 2;
      const [players, spectators] = [await system.startLoad(), await system.startLoad()];
      const [roomId] = await players("open", { rooms: 1, spectators: 0 });
      await spectators("spectate", { roomId, count });
      await players("paced", { perSecond: 1, seconds: warmUp });
      await spectators("hearings", { commands: warmUp, count });
      await delay(500);
      const [[timings, lastHeard], cpu] = await withCpu(system, async () => [
        await players("paced", { perSecond: 2, seconds }),
        await spectators("hearings", { commands: warmUp + commands, count }),
      ]);
      return {
        "5,000 spectators: CPU per diff, ms": cpu.total / commands / 1000,
        "5,000 spectators: the players hear, ms": percentile(delays(timings), 0.5),
        "5,000 spectators: the last one hears, ms": percentile(
          timings.map(({ sentAt }, index) => lastHeard[warmUp + index] - sentAt),
          0.5,
        ),
      };
    }),
  },

  bots: {
    systems: [OURS],
    rounds: 1,
    measure: fresh(
      async (system) => {
        const load = await warmedUp(system, 50);
        const play = (seconds) => load("paced", { perSecond: scaled(200), seconds: scaled(seconds) });
        const thinking = () => system.metrics("bot_seconds_sum", "bot_seconds_count");
        await load("keepBotsBusy", { rooms: scaled(20) });
        // The bots' thread takes a while to start.
        for (let tries = 0; tries < 30 && (await thinking())[1] === 0; tries++) await play(1);
        await play(3);
        const [seconds, count] = await thinking();
        const timings = await play(10);
        const [secondsAfter, countAfter] = await thinking();
        return {
          "beside 20 hard bots: 99th percentile, ms": percentile(delays(timings), 0.99),
          "20 hard bots: mean wait for a move, ms": ((secondsAfter - seconds) / (countAfter - count)) * 1000,
        };
      },
      { BOT_DELAY_MS: "0" },
    ),
  },
};
