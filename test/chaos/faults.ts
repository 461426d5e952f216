import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import type { Random } from "#shared/engine/chance/random.js";
import type { TestRedis } from "../support/redis.js";
import { type Shard, type Topology, cutOff, moveSlot, promotion } from "../support/topologies.js";
import type { Fleet } from "./fleet.js";

const ANYWHERE = ["kill", "stop", "pause", "set clock", "full store"] as const;
export const FAILOVERS = ["planned failover", "kill master", "kill master ahead of replicas", "freeze master"] as const;
const WITH_REPLICAS = [...ANYWHERE, ...FAILOVERS, "cut connections", "lagging replica"] as const;

export const FAULTS = {
  single: [...ANYWHERE, "cut link", "lose reply", "kill Redis"],
  sentinel: WITH_REPLICAS,
  cluster: [...WITH_REPLICAS, "reshard"],
} as const;

export type Fault = (typeof FAULTS)[keyof typeof FAULTS][number];

/** A replica that has just come is not waited for yet, and a failover to it may lose moves: see docs/redis.md. */
const REPLICA_COUNTS_AFTER_MS = 3000;
/** A store that stays full drops its replays, which the checker needs. */
const FULL_AGAIN_AFTER_MS = 5000;
/** Longer than a client waits for an answer, and than a server waits for a replica. */
const LONG_MS = 6500;

/** Redis itself keeps the time, with a WAIT that cannot be met, so that a delay here does not leave it full. */
async function fill({ port }: TestRedis, ms: number) {
  const commands = ["CONFIG SET maxmemory 1", `WAIT 99 ${ms}`, "CONFIG SET maxmemory 0", "QUIT", ""];
  const socket = connect(port, "127.0.0.1").resume();
  socket.write(commands.join("\r\n"));
  await once(socket, "close");
}

/** Each fault resolves when it is over and everything runs again. */
export function faultsOn(fleet: Fleet, topology: Topology, random: Random, mayBeLong: boolean) {
  const anyProcess = () => random.below(fleet.servers.length);
  const aWhile = () => delay(mayBeLong && random.below(6) === 0 ? LONG_MS : 200 + random.below(1000));
  const freeze = async (pid: number, until: () => Promise<unknown>) => {
    process.kill(pid, "SIGSTOP");
    await until().finally(() => process.kill(pid, "SIGCONT"));
  };
  let mendedAt = -Infinity;
  let freedAt = -Infinity;
  const onShard = (harm: (shard: Shard, shards: Shard[]) => Promise<unknown>) => async () => {
    await delay(Math.max(0, mendedAt + REPLICA_COUNTS_AFTER_MS - performance.now()));
    const shards = await topology.shards();
    await harm(random.pick(shards), shards);
    await topology.shards();
    mendedAt = performance.now();
  };
  const onEachNode = (...words: string[]) => Promise.all(topology.nodes.map((node) => node.command(...words)));

  const faults: Record<Fault, () => Promise<unknown> | unknown> = {
    kill: () => fleet.replace(anyProcess(), "SIGKILL"),
    stop: () => fleet.replace(anyProcess(), "SIGTERM"),
    // After a long pause a client has resent elsewhere, while the first copy still waits.
    pause: () => freeze(fleet.servers[anyProcess()]!.child.pid!, aWhile),
    "set clock": () => fleet.servers[anyProcess()]!.child.kill("SIGUSR2"),
    "full store": async () => {
      await delay(Math.max(0, freedAt + FULL_AGAIN_AFTER_MS - performance.now()));
      const ms = 200 + random.below(1000);
      await Promise.all(topology.nodes.map((node) => fill(node, ms)));
      freedAt = performance.now();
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
      await shard.master.start();
    }),
    "kill master ahead of replicas": onShard(async (shard) => {
      const letBack = await Promise.all(shard.replicas.map(cutOff));
      await delay(1000 + random.below(1000));
      await shard.master.kill();
      await Promise.all(letBack.map((undo) => undo()));
      await promotion(shard);
      await shard.master.start();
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
