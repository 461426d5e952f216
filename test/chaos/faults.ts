import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Random } from "#shared/engine/chance/random.js";
import type { TestRedis } from "../support/redis.js";
import { eventually } from "../support/server.js";
import { type Shard, cutOff, moveSlot, promotion } from "../support/topologies.js";
import { type Fleet, STUCK_AFTER_MS, releaseOf } from "./fleet.js";
import type { History } from "./history.js";
import { type Store, healthOf } from "./stores.js";
import { EXAMPLES } from "./tables.js";

const ANYWHERE = ["kill", "stop", "pause", "full disk", "game away", "bad deploy"] as const;
const ON_REDIS = [...ANYWHERE, "set clock", "full store"] as const;
export const FAILOVERS = ["planned failover", "kill master", "kill master ahead of replicas", "freeze master"] as const;
const WITH_REPLICAS = [...ON_REDIS, ...FAILOVERS, "cut connections", "lagging replica"] as const;

export const FAULTS = {
  embedded: ANYWHERE,
  single: [...ON_REDIS, "cut link", "lose reply", "kill Redis"],
  sentinel: WITH_REPLICAS,
  cluster: [...WITH_REPLICAS, "reshard"],
} as const;

export type Fault = (typeof FAULTS)[keyof typeof FAULTS][number];

/** A replica that has just come is not waited for yet, and a failover to it may lose moves: see docs/redis.md. */
const REPLICA_COUNTS_AFTER_MS = 3000;
/** Longer than a client waits for an answer, than a server waits for a replica, and than a short clock. */
const LONG_MS = 6500;
const LOOK_EVERY_MS = 250;

/** Redis itself keeps the time, with a WAIT that cannot be met, so that a delay here does not leave it full. */
async function fill({ port }: TestRedis, ms: number) {
  const commands = ["CONFIG SET maxmemory 1", `WAIT 99 ${ms}`, "CONFIG SET maxmemory 0", "QUIT", ""];
  const socket = connect(port, "127.0.0.1").resume();
  socket.write(commands.join("\r\n"));
  await once(socket, "close");
}

/** Starts a master that has been replaced. Redis 7.0 can damage its own log on a full disk, and a host then empties it. */
async function rejoin(node: TestRedis) {
  await node.start().catch((error) => {
    if (!error.message.includes("Bad file format")) throw error;
    rmSync(join(node.dir, "appendonlydir"), { recursive: true });
    return node.start();
  });
}

/** Each fault resolves when it is over and everything runs again. */
export function faultsOn(fleet: Fleet, topology: Store, { outages }: History, random: Random, mayBeLong: boolean) {
  const anyProcess = () => random.below(fleet.servers.length);
  const anySignal = () => random.pick(["SIGKILL", "SIGTERM"] as const);
  const someMs = () => (mayBeLong && random.below(6) === 0 ? LONG_MS : 200 + random.below(1000));
  const aWhile = () => delay(someMs());
  const freeze = async (pid: number, until: () => Promise<unknown>) => {
    process.kill(pid, "SIGSTOP");
    await until().finally(() => process.kill(pid, "SIGCONT"));
  };
  let mendedAt = -Infinity;
  const onShard = (harm: (shard: Shard, shards: Shard[]) => Promise<unknown>) => async () => {
    await delay(Math.max(0, mendedAt + REPLICA_COUNTS_AFTER_MS - performance.now()));
    const shards = await topology.shards();
    await harm(random.pick(shards), shards);
    await topology.shards();
    mendedAt = performance.now();
  };
  const onEachNode = (...words: string[]) => Promise.all(topology.nodes.map((node) => node.command(...words)));

  /** Fills the disk of each master, or of the data folder. The outage lasts until a failover, if there is one. */
  const fillDisks = async (shards: Shard[]) => {
    const { nodes, disks } = topology;
    const masters = shards.map(({ master }) => master);
    const hit = nodes.length > 0 ? masters.map((master) => disks[nodes.indexOf(master)]!) : disks;
    const takesMoves = async (some: TestRedis[]) =>
      nodes.length > 0
        ? (await Promise.all(some.map(healthOf))).includes("master")
        : (await fetch(`${fleet.servers[0]!.url}/readyz`)).ok;
    const fill = () => Promise.all(hit.map((disk) => disk.fill()));
    try {
      await eventually(async () => (await fill(), !(await takesMoves(masters))), STUCK_AFTER_MS);
      const outage = { from: Date.now(), to: Date.now() };
      outages.push(outage);
      for (let isOut = true; Date.now() < outage.from + LONG_MS; await delay(LOOK_EVERY_MS)) {
        const now = Date.now();
        await fill();
        isOut &&= !(await takesMoves(nodes));
        if (isOut) outage.to = now;
      }
    } finally {
      await Promise.all(hit.map((disk) => disk.free()));
    }
    for (const node of masters) {
      await eventually(async () => (await healthOf(node)) !== "refusing", STUCK_AFTER_MS);
      if ((await healthOf(node)) === "down") await node.kill().then(node.start);
    }
  };

  const faults: Record<Fault, () => Promise<unknown> | unknown> = {
    kill: () => fleet.replace(anyProcess(), "SIGKILL"),
    stop: () => fleet.replace(anyProcess(), "SIGTERM"),
    // After a long pause a client has resent elsewhere, while the first copy still waits.
    pause: () =>
      freeze(fleet.servers[anyProcess()]!.child.pid!, async () => {
        const from = Date.now();
        await aWhile();
        if (fleet.servers.length === 1) outages.push({ from, to: Date.now() });
      }),
    "full disk": () =>
      topology.nodes.length > 1 ? onShard((_, shards) => fillDisks(shards))() : topology.shards().then(fillDisks),
    "game away": async () => {
      const away = random.pick([EXAMPLES, ["heirlooms"]]);
      const from = await fleet.deploy(releaseOf(EXAMPLES.filter((game) => !away.includes(game))), anySignal());
      await delay(LONG_MS);
      const to = await fleet.deploy(releaseOf(EXAMPLES), anySignal());
      outages.push(...away.map((game) => ({ from, to, game })));
    },
    "bad deploy": async () => {
      const games = EXAMPLES.map((game) => `test/chaos/broken-games/${game}.js`);
      const env = { BOARD_HANGS: random.pick(["", "yes"]), TIMER_HANGS: random.pick(["", "yes"]) };
      try {
        await fleet.deploy({ games, env, isBroken: true }, anySignal());
        await delay(LONG_MS);
      } finally {
        await fleet.deploy(releaseOf(EXAMPLES), anySignal());
      }
    },

    "set clock": () => fleet.servers[anyProcess()]!.child.kill("SIGUSR2"),
    "full store": async () => {
      const [ms, began] = [someMs(), Date.now()];
      await Promise.all(topology.nodes.map((node) => fill(node, ms)));
      // Whenever each node began, all were full between these times.
      outages.push({ from: Date.now() - ms, to: began + ms });
    },

    "cut link": async () => {
      const link = fleet.links[anyProcess()]!;
      link.isDown = true;
      link.cut();
      await delay(random.below(2500));
      link.isDown = false;
    },
    "lose reply": () => {
      const link = fleet.links[anyProcess()]!;
      link.onRequest = (chunk) => {
        if (!chunk.includes('"patch"')) return;
        link.onRequest = () => undefined;
        return "lose the reply";
      };
    },
    "kill Redis": async () => {
      await topology.nodes[0]!.kill();
      await delay(random.below(1000));
      await topology.nodes[0]!.start();
    },

    "cut connections": () => onEachNode("CLIENT", "KILL", "TYPE", random.pick(["normal", "pubsub"])),
    "lagging replica": onShard(({ replicas }) => freeze(random.pick(replicas).pid, aWhile)),
    "planned failover": onShard((shard) => topology.handOver(shard)),
    "freeze master": onShard((shard) => freeze(shard.master.pid, () => promotion(shard))),
    "kill master": onShard(async (shard) => {
      await shard.master.kill();
      await promotion(shard);
      await rejoin(shard.master);
    }),
    "kill master ahead of replicas": onShard(async (shard) => {
      const letBack = await Promise.all(shard.replicas.map(cutOff));
      await delay(1000 + random.below(1000));
      await shard.master.kill();
      await Promise.all(letBack.map((undo) => undo()));
      await promotion(shard);
      await rejoin(shard.master);
    }),
    reshard: onShard(async (_, shards) => {
      // The master with the most rooms gives some away, so that none is left without.
      const rooms = await Promise.all(shards.map(({ master }) => master.command("KEYS", "duskhall:*:room:*")));
      const from = rooms.findIndex((keys) => rooms.every((other) => keys.length >= other.length));
      const to = random.pick(shards.filter((_, at) => at !== from));
      const tags = new Set<string>(rooms[from].map((key: string) => /\{.*\}/.exec(key)![0]));
      for (const tag of random.shuffled([...tags]).slice(0, 3)) await moveSlot(tag, shards[from]!.master, to.master);
    }),
  };
  return faults;
}
