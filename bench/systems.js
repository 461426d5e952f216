// Starts each system: its server and its Redis on one core, and its load on another.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { checkForStrays, freePort, listenForStrays, listening } from "./ports.js";

const [SERVER_CORE, LOAD_CORE] = ["0", "1"];
/** A task that takes this much longer than it was asked to has hung. */
const PATIENCE_SECONDS = 120;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The command for a server in Node. For profiling: BENCH_NODE_FLAGS=--cpu-prof */
export function inNode(...program) {
  const flags = process.env.BENCH_NODE_FLAGS?.split(" ") ?? [];
  return () => [process.execPath, ...flags, "--expose-gc", "--import", here("servers/probe.js"), ...program];
}

const duskhall = { command: inNode(here("../dist/cli/src/main.js"), "serve"), client: "duskhall", redis: true };
const defined = (kilobytes) => ({
  ...duskhall,
  client: "provinces",
  env: { GAMES: here("servers/provinces.js"), KILOBYTES: kilobytes },
});

export const OURS = "Duskhall, Redis";
export const EMBEDDED = "Duskhall, embedded";
export const THREE_PROCESSES = "Duskhall, three processes";
export const SMALL_GAME = "defineGame, 1 KB";
export const LARGE_GAME = "defineGame, 100 KB";
export const DURABLE_OBJECTS = "Durable Objects";
export const COLYSEUS = "Colyseus";
export const BOARDGAME = "boardgame.io";
export const FLOOR = "ws and one RPUSH";

/** In the order of a round, so that those that a target compares are measured close together. */
export const SYSTEMS = {
  [LARGE_GAME]: defined(100),
  [SMALL_GAME]: defined(1),
  [OURS]: duskhall,
  [COLYSEUS]: { command: inNode(here("servers/colyseus.js")), client: "colyseus" },
  [EMBEDDED]: { ...duskhall, redis: false },
  [DURABLE_OBJECTS]: {
    // Imported late, since `bench:compare` and `bench:lists` run without the peers installed.
    command: async (place) => (await import("./servers/workerd.js")).workerdCommand(place),
    client: "durable-objects",
  },
  [THREE_PROCESSES]: { ...duskhall, processes: 3 },
  [FLOOR]: { command: inNode(here("servers/ws.js")), client: "ws", redis: true },
  [BOARDGAME]: { command: inNode(here("servers/boardgame.js")), client: "boardgame" },
};

/** Microseconds on a CPU, in user and kernel mode, over all of a process's threads and the children that it has reaped. */
function cpuOf(pid) {
  const read = (path) => readFileSync(`/proc/${pid}/${path}`, "utf8").split(" ");
  const threads = readdirSync(`/proc/${pid}/task`).map((id) => Number(read(`task/${id}/schedstat`)[0]) / 1000);
  const [childUser, childSystem] = read("stat").slice(15, 17).map(Number);
  return threads.reduce((sum, time) => sum + time) + (childUser + childSystem) * 10_000;
}

async function ask(child, message) {
  child.send(message);
  const signal = AbortSignal.timeout(((message.seconds ?? 0) + PATIENCE_SECONDS) * 1000);
  const [answer] = await once(child, "message", { signal }).catch((cause) => {
    throw new Error(`No answer came to "${message.task}".`, { cause });
  });
  return answer;
}

/**
 * Runs `work` against a freshly started system, and stops all that it started. The load's processes end before the
 * servers, so no client is left to reconnect. It fails if a client of an earlier system has tried to.
 */
export async function withSystem(name, settings, work) {
  const { command, client, redis, processes = 1, env: own } = SYSTEMS[name];
  const folder = mkdtempSync(join(tmpdir(), "duskhall-bench-"));
  const [children, ports] = [[], []];
  const { promise: died, reject } = withResolvers();
  let isOver = false;
  const start = (core, words, env = {}) => {
    if (isOver) throw new Error(`${name} has been stopped.`);
    const stdio = ["ignore", "ignore", "inherit", ...(words[0] === process.execPath ? ["ipc"] : [])];
    const child = spawn("taskset", ["-c", core, ...words], {
      stdio,
      env: { ...process.env, NODE_ENV: "production", ENV_FILE: "off", ...own, ...env },
    });
    child.on("exit", () => reject(new Error(`This exited: ${words.join(" ")}`))).on("error", reject);
    children.push(child);
    return child;
  };

  const startRedis = async () => {
    const port = await freePort();
    const flags = ["--port", `${port}`, "--bind", "127.0.0.1", "--dir", folder, "--save", "", "--appendonly", "yes"];
    const { pid } = start(SERVER_CORE, ["redis-server", ...flags]);
    await listening(port);
    return { port, pid };
  };

  const startServer = async (store) => {
    const port = await freePort();
    const child = start(SERVER_CORE, await command({ port, folder }), {
      PORT: port,
      HOST: "127.0.0.1",
      RATE_LIMITS: "off",
      DATA_DIR: folder,
      REDIS_URL: store ? `redis://127.0.0.1:${store.port}` : "",
      ...settings,
    });
    await listening(port);
    ports.push(port);
    return { child, url: `http://127.0.0.1:${port}` };
  };

  const run = async () => {
    const store = redis ? await startRedis() : null;
    const redisCli = (...words) => `${execFileSync("redis-cli", ["-e", "-p", `${store.port}`, ...words])}`;
    const redisInfo = (field) => (store ? Number(new RegExp(`${field}:(\\d+)`).exec(redisCli("info"))[1]) : 0);
    const servers = [];
    while (servers.length < processes) servers.push(await startServer(store));
    const [{ child, url }] = servers;

    return work({
      url,
      redisCli,
      cpu() {
        const redis = store ? cpuOf(store.pid) : 0;
        return { redis, total: servers.reduce((sum, { child }) => sum + cpuOf(child.pid), redis) };
      },
      async metrics(...names) {
        const text = await (await fetch(`${url}/metrics`)).text();
        return names.map((metric) => Number(new RegExp(`^duskhall_${metric} (.+)`, "m").exec(text)[1]));
      },
      async memory() {
        const { heapUsed, external, rss } = await ask(child, { task: "memory" });
        return {
          retained: heapUsed + external + redisInfo("used_memory"),
          resident: rss + redisInfo("used_memory_rss"),
        };
      },
      async startLoad(program = "load.js") {
        const load = start(LOAD_CORE, [process.execPath, here(program), client, ...servers.map(({ url }) => url)]);
        await once(load, "message");
        return async (task, request = {}) => (await ask(load, { task, ...request })).result;
      },
    });
  };

  try {
    const result = await Promise.race([run(), died]);
    checkForStrays();
    return result;
  } finally {
    isOver = true;
    for (const child of children.reverse()) await stop(child);
    for (const port of ports) await listenForStrays(name, port);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A process of Node is first asked to go, so that it can write its profile. */
async function stop(child) {
  if (child.exitCode !== null || child.signalCode !== null || child.pid === undefined) return;
  const timer = setTimeout(() => child.kill("SIGKILL"), child.connected ? 30_000 : 0);
  if (child.connected) child.disconnect();
  await once(child, "exit");
  clearTimeout(timer);
}

function withResolvers() {
  let reject;
  const promise = new Promise((_, fail) => (reject = fail));
  promise.catch(() => undefined);
  return { promise, reject };
}
