// What the room lists cost: a page among few rooms and among many, and idle home pages beside running matches.
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { connect } from "../dist/sdk/src/index.js";
import { withCpu } from "./cost.js";
import { percentile } from "./statistics.js";
import { EMBEDDED, OURS, withSystem } from "./systems.js";
import { verdict } from "./targets.js";

const { values: flags } = parseArgs({
  options: {
    only: { type: "string", default: "pages,visitors" },
    rooms: { type: "string", default: "20000" },
    matches: { type: "string", default: "2000" },
    rounds: { type: "string", default: "3" },
  },
});
const [FEW, MANY, MATCHES, ROUNDS] = [200, flags.rooms, flags.matches, flags.rounds].map(Number);
const RARE_ROOMS = 60;
const FILTERS = { "the oldest rooms": "game=mansion&phase=lobby", "most rooms": "game=duel&phase=lobby" };
/** The lobbies must sleep, or looking after them would be counted as part of a page. */
const ASLEEP = { HOST_AWAY_SECONDS: "3600", LOBBY_IDLE_SECONDS: "3600" };

const median = (values) => percentile(values, 0.5);
const judged = (value, atMost) => `${value.toFixed(2)} (${verdict(value, { atMost })})`;

async function makeLobbies(url, count) {
  const hosts = await Promise.all(Array.from({ length: 100 }, () => connect(url)));
  for (const [game, wanted] of Object.entries({ mansion: RARE_ROOMS, duel: count - RARE_ROOMS })) {
    let left = wanted;
    const make = async (host) => {
      while (left-- > 0) if (!(await host.createRoom(game)).ok) throw new Error("A room was refused.");
    };
    await Promise.all(hosts.map(make));
  }
  for (const host of hosts) host.close();
}

let cursor = Number.MAX_SAFE_INTEGER;

/** Microseconds of the server's and Redis's CPU for a full page. Each has its own cursor, so no reading is shared. */
async function pageCost(system, filter, pages = 200) {
  const [, { redis, total }] = await withCpu(system, async () => {
    for (let page = 0; page < pages; page++) {
      const { rooms } = await (await fetch(`${system.url}/api/rooms?${filter}&cursor=${cursor--}`)).json();
      if (rooms.length !== 50) throw new Error(`A page had ${rooms.length} rooms.`);
    }
  });
  return { redis: redis / pages, all: total / pages };
}

async function comparePages(name, few, many) {
  await Promise.all([makeLobbies(few.url, FEW), makeLobbies(many.url, MANY)]);
  for (const [finds, filter] of Object.entries(FILTERS)) {
    const costs = [];
    // The two take turns, so that noise falls on both. The first round warms them up.
    for (let round = 0; round <= ROUNDS; round++)
      costs.push([await pageCost(few, filter), await pageCost(many, filter)]);
    for (const part of name === OURS ? ["all", "redis"] : ["all"]) {
      const [small, large] = [0, 1].map((size) => median(costs.slice(1).map((pair) => pair[size][part])));
      console.log(
        `${name}, a filter that finds ${finds}${part === "redis" ? ", Redis alone" : ""}: ` +
          `${small.toFixed(0)} µs a page at ${FEW} rooms, ${large.toFixed(0)} µs at ${MANY}. Ratio ${judged(large / small, 2)}`,
      );
    }
  }
}

/** Every match moves once in four seconds. */
async function play(system, load) {
  const [before, startedAt] = [system.cpu().redis, performance.now()];
  const timings = await load("paced", { perSecond: Math.ceil(MATCHES / 4), seconds: 4 });
  const redisPercent = (system.cpu().redis - before) / (performance.now() - startedAt) / 10;
  return { redisPercent, delay: median(timings.map(({ took }) => took)) };
}

async function compareVisitors(system) {
  const [load, visitors] = [await system.startLoad(), await system.startLoad("visitors.js")];
  await load("open", { rooms: MATCHES, spectators: 0 });
  // The newest match is on every home page. It keeps moving, so that they are all told of a change every second.
  await load("keepMoving", { everyMs: 400 });
  await play(system, load);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const alone = await play(system, load);
    await visitors("arrive", { count: MATCHES });
    const watched = await play(system, load);
    rounds.push({ alone, watched, told: await visitors("leave") });
    await delay(500);
  }
  const over = (figure) => median(rounds.map(figure));
  console.log(
    [
      `${MATCHES} idle home pages beside ${MATCHES} matches, each told of ${over(({ told }) => told).toFixed(1)} changes a round:`,
      `  Redis, % of a core: ${over(({ alone }) => alone.redisPercent).toFixed(2)} without them, ` +
        `${over(({ watched }) => watched.redisPercent).toFixed(2)} with. ` +
        `Their share: ${judged(
          over(({ alone, watched }) => watched.redisPercent - alone.redisPercent),
          5,
        )}`,
      `  A move's median delay: ${over(({ alone }) => alone.delay).toFixed(2)} ms without them, ` +
        `${over(({ watched }) => watched.delay).toFixed(2)} ms with. ` +
        `Ratio ${judged(
          over(({ alone, watched }) => watched.delay / alone.delay),
          1.2,
        )}`,
    ].join("\n"),
  );
}

if (flags.only.includes("pages")) {
  for (const name of [OURS, EMBEDDED]) {
    await withSystem(name, ASLEEP, (few) => withSystem(name, ASLEEP, (many) => comparePages(name, few, many)));
  }
}
if (flags.only.includes("visitors")) await withSystem(OURS, {}, compareVisitors);
