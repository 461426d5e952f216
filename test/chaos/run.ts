import { setTimeout as delay } from "node:timers/promises";
import type { Client } from "#sdk/index.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { startProxy } from "../support/proxy.js";
import { startRedis } from "../support/redis.js";
import { DUSKHALL, eventually, spawnServer } from "../support/server.js";
import { type History, judge } from "./checker.js";
import { playGroup } from "./players.js";

export const FAULTS = ["kill", "stop", "pause", "cut link", "lose reply", "kill Redis"] as const;

export interface Plan {
  seed: number;
  processes: number;
  groups: number;
  /** The run goes on until it has had both this many commands and this many faults, or its time is up. */
  commands: number;
  faults: number;
  seconds: number;
  kinds?: readonly (typeof FAULTS)[number][];
  sabotage?: string;
}

export async function runChaos(plan: Plan, say: (line: string) => void = () => undefined) {
  const random = new QuickRandom(plan.seed);
  const redis = await startRedis(["--appendonly", "yes", "--appendfsync", "always"]);
  const links = await Promise.all(Array.from({ length: plan.processes }, () => startProxy([redis.port])));
  const preload = plan.sabotage ? ["--import", new URL("sabotage.js", import.meta.url).href] : [];
  const start = (at: number) => {
    const env = { REDIS_URL: `redis://127.0.0.1:${links[at]!.port}`, SABOTAGE: plan.sabotage };
    // The checker needs every room's command keys and replay at the end.
    const keepAll = { FINISHED_ROOM_SECONDS: "86400", REPLAY_BUDGET_MB: "4000" };
    return spawnServer({ ...env, ...keepAll }, [process.execPath, ...preload, ...DUSKHALL, "serve"]);
  };
  const servers = await Promise.all(links.map((_, at) => start(at)));
  const front = await startProxy(servers.map(({ port }) => port));

  const history: History = { commands: [], views: [] };
  const tally: Record<string, number> = {};
  const recoveries: number[] = [];
  const stranded = new Map<Client, number>();
  const watched = new Set<Client>();
  let faults = 0;
  let killedAt = 0;
  const endsAt = Date.now() + plan.seconds * 1000;
  const isOver = () => Date.now() > endsAt || (history.commands.length >= plan.commands && faults >= plan.faults);

  /** Times a client from its server's SIGKILL to its first answer from another. */
  const answered = (client: Client) => {
    if (watched.has(client)) return;
    watched.add(client);
    client.on(
      "status",
      (status) => status === "reconnecting" && killedAt > 0 && !stranded.has(client) && stranded.set(client, killedAt),
    );
    client.on("welcome", async () => {
      await client.listArmies();
      if (stranded.has(client)) recoveries.push(Date.now() - stranded.get(client)!);
      stranded.delete(client);
    });
  };

  const replace = async (at: number, signal: NodeJS.Signals) => {
    killedAt = signal === "SIGKILL" ? Date.now() : 0;
    await servers[at]!.kill(signal);
    servers[at] = await start(at);
    front.ports[at] = servers[at].port;
    await eventually(() => stranded.size === 0);
    killedAt = 0;
  };
  const strike: Record<(typeof FAULTS)[number], (at: number) => Promise<unknown> | void> = {
    kill: (at) => replace(at, "SIGKILL"),
    stop: (at) => replace(at, "SIGTERM"),
    // The longest pauses outlast a client's patience, so that it resends elsewhere while the first copy still waits.
    pause: async (at) => {
      servers[at]!.child.kill("SIGSTOP");
      await delay(plan.faults > 20 && random.below(4) === 0 ? 6000 : 200 + random.below(1000));
      servers[at]!.child.kill("SIGCONT");
    },
    "cut link": async (at) => {
      links[at]!.isDown = true;
      links[at]!.cut();
      await delay(random.below(2500));
      links[at]!.isDown = false;
    },
    "lose reply": (at) => {
      links[at]!.onRequest = (chunk) => {
        if (!chunk.includes('"patch"')) return;
        links[at]!.onRequest = () => undefined;
        return "lose the reply";
      };
    },
    "kill Redis": async () => {
      await redis.kill();
      await delay(random.below(1000));
      await redis.start();
    },
  };

  const wreak = async () => {
    await eventually(() => history.commands.length > plan.groups * 20);
    while (!isOver()) {
      for (const kind of random.shuffled(plan.kinds ?? FAULTS)) {
        if (isOver()) break;
        await strike[kind](random.below(plan.processes));
        tally[kind] = (tally[kind] ?? 0) + 1;
        await delay(300 + random.below(900));
        if (++faults % 10 === 0) say(`${faults} faults, ${history.commands.length} commands`);
      }
    }
  };

  const groups = Array.from({ length: plan.groups }, (_, index) => {
    const company = { random: new QuickRandom(plan.seed * 1000 + index), history, isOver, answered };
    return playGroup(index, front.url, company);
  });
  await Promise.all([wreak(), ...groups]);
  await Promise.all(servers.map((server) => server.kill("SIGTERM")));

  const accepted = history.commands.filter(({ answers }) => answers[0]!.ok).length;
  const counts = { commands: history.commands.length, accepted, views: history.views.length, faults, tally };
  return {
    ...counts,
    recoveries: recoveries.sort((one, other) => one - other),
    verdict: await judge(history, redis.url),
  };
}
