import type { Client } from "#sdk/index.js";
import { startProxy } from "../support/proxy.js";
import { DUSKHALL, type ServerProcess, eventually, spawnServer } from "../support/server.js";
import type { Topology } from "../support/topologies.js";
import { EXAMPLES } from "./tables.js";

/** A run fails if play stops for this long. A busy machine can take minutes. */
export const STUCK_AFTER_MS = 280_000;
/** Each process's clock is off by a multiple of this, which is longer than any turn. */
const SKEW_MS = 90_000;
const preload = (path: string) => ["--import", new URL(path, import.meta.url).href];

/** The game servers of a chaos run, behind a round-robin proxy. */
export async function startFleet(size: number, topology: Topology, sabotage?: string) {
  // Sentinel and a cluster tell a process where to connect, so only a single Redis can be put behind a proxy.
  const [only, ...others] = topology.nodes;
  const links = await Promise.all(Array.from({ length: others.length > 0 ? 0 : size }, () => startProxy([only!.port])));
  const node = [
    process.execPath,
    ...preload("../support/skewed-clock.js"),
    ...(sabotage ? preload("sabotage.js") : []),
  ];
  const logs: string[][] = [];
  const start = async (at: number) => {
    const env = {
      ...topology.env,
      ...(links[at] && { REDIS_URL: `redis://127.0.0.1:${links[at].port}` }),
      GAMES: ["duel", "skirmish", "mansion", ...EXAMPLES].join(),
      CLOCK_SKEW_MS: `${(at + 1) * SKEW_MS}`,
      SABOTAGE: sabotage,
      // The checker needs every room's command keys and replay at the end.
      FINISHED_ROOM_SECONDS: "86400",
      REPLAY_BUDGET_MB: "4000",
    };
    const server = await spawnServer(env, [...node, ...DUSKHALL, "serve"]);
    logs.push(server.lines);
    return server;
  };
  const servers: ServerProcess[] = await Promise.all(Array.from({ length: size }, (_, at) => start(at)));
  const front = await startProxy(servers.map(({ port }) => port));
  const recoveries: number[] = [];
  const stranded = new Map<Client, number>();
  let killedAt = 0;

  return {
    url: front.url,
    servers,
    links,
    /** The milliseconds from a server's SIGKILL to each of its clients' first answer from another. */
    recoveries,
    /** What the servers logged as bugs of their own, and that they dropped replays, which the checker needs. */
    errors: () => logs.flat().filter((line) => /"err":|^[^{]*Error|replays are dropped/.test(line)),

    async replace(at: number, signal: NodeJS.Signals) {
      killedAt = signal === "SIGKILL" ? Date.now() : 0;
      await servers[at]!.kill(signal);
      // As a supervisor would: a server that Redis does not answer in time exits.
      const restart = () => start(at);
      servers[at] = await restart().catch(restart).catch(restart);
      front.ports[at] = servers[at].port;
      await eventually(() => stranded.size === 0, STUCK_AFTER_MS);
      killedAt = 0;
    },

    timeRecoveries(client: Client) {
      client.on("status", (status) => {
        if (status === "closed") stranded.delete(client);
        if (status === "reconnecting" && killedAt > 0 && !stranded.has(client)) stranded.set(client, killedAt);
      });
      client.on("welcome", async () => {
        if (!stranded.has(client)) return;
        await client.listArmies();
        if (stranded.has(client)) recoveries.push(Date.now() - stranded.get(client)!);
        stranded.delete(client);
      });
    },
  };
}

export type Fleet = Awaited<ReturnType<typeof startFleet>>;
