import { setTimeout as delay } from "node:timers/promises";
import { expect } from "chai";
import { newFile, succeeds, textOf } from "../../backup/steps.js";
import { cleansUp } from "../../support/clean-up.js";
import { insist, player, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { type TestRedis, startRedis } from "../../support/redis.js";
import { type ServerProcess, eventually, getJson, spawnServer } from "../../support/server.js";
import { startCluster, startSentinel } from "../../support/topologies.js";

const NO_LOG = ["--appendonly", "no"];

const losses = ({ lines }: ServerProcess) => lines.filter((line) => line.includes("Redis has lost data"));
const readiness = async ({ url }: ServerProcess) => (await getJson(`${url}/readyz`)).status;

/** Resolves once the servers have raised their counter a few times more, and so have seen it higher than it is now. */
async function counted(redis: TestRedis, key = "duskhall:counter") {
  const count = async () => parseInt((await redis.command("GET", key)) ?? "0");
  const before = await count();
  await eventually(async () => (await count()) > before + 2);
}

async function restart(redis: TestRedis) {
  await redis.kill();
  await redis.start();
}

describe("a Redis that comes back", () => {
  cleansUp();
  needs("redis");

  it("empty is reported by every process, fails /readyz for a minute, and can be backed up again", async () => {
    const redis = await startRedis(NO_LOG);
    const env = { REDIS_URL: redis.url, REDIS_MAY_LOSE_DATA: "on" };
    const servers = await Promise.all([spawnServer(env), spawnServer(env)]);
    await startDuel(servers.map(({ url }) => url));
    await counted(redis);
    await restart(redis);

    await eventually(() => servers.every((server) => losses(server).length > 0));
    expect(await Promise.all(servers.map(readiness))).to.eql([503, 503]);
    const { playerId } = await player(servers[0].url);
    const file = newFile();
    await succeeds(env, "backup", file);
    expect(textOf(file)).to.include(playerId).and.not.include('"counter"');

    await eventually(async () => (await readiness(servers[0])) === 200 || delay(500, false), 90_000);
    for (const server of servers) expect(losses(server).join()).to.include("came back empty");
  });

  it("older is reported", async () => {
    const redis = await startRedis(NO_LOG);
    const server = await spawnServer({ REDIS_URL: redis.url, REDIS_MAY_LOSE_DATA: "on" });
    const { roomId, hero } = await startDuel(server.url);
    await counted(redis);
    await redis.command("SAVE");
    await hero.must("pass", { roomId });
    await counted(redis);
    await restart(redis);
    await eventually(() => losses(server).some((line) => line.includes("came back older")));
    expect(await readiness(server)).to.equal(503);
  });

  it("with one shard emptied is reported, and holds a hall again", async () => {
    const cluster = await startCluster();
    const server = await spawnServer(cluster.env);
    const masters = (await cluster.shards()).map(({ master }) => master);
    const holds = await Promise.all(
      masters.map((master) => master.command("GET", "duskhall:format").catch(() => null)),
    );
    const shard = masters[holds.findIndex(Boolean)]!;
    await counted(shard, await eventually(async () => (await shard.command("KEYS", "duskhall:counter:*"))[0]));
    await shard.command("FLUSHALL");
    await eventually(() => shard.command("GET", "duskhall:format"));
    expect(await readiness(server)).to.equal(503);
    expect(losses(server)).to.have.length(1);
  });

  it("whole, after a restart or a failover, is not reported, though a new master with no log is", async () => {
    const [redis, sentinel] = await Promise.all([startRedis(), startSentinel()]);
    const shard = (await sentinel.shards())[0]!;
    const survives = async (env: Record<string, string>, master: TestRedis, fault: () => Promise<unknown>) => {
      const server = await spawnServer(env);
      const { roomId, hero } = await startDuel(server.url);
      await counted(master);
      await fault();
      expect(await insist(hero, "pass", { roomId, commandId: "after" })).to.eql({ ok: true, version: 5 });
      await eventually(async () => (await readiness(server)) === 200);
      expect(losses(server)).to.eql([]);
      return server;
    };
    const [, { lines }] = await Promise.all([
      survives({ REDIS_URL: redis.url }, redis, () => restart(redis)),
      survives(sentinel.env, shard.master, async () => {
        for (const replica of shard.replicas) await replica.command("CONFIG", "SET", "appendonly", "no");
        await shard.master.kill();
      }),
    ]);
    await eventually(() => lines.some((line) => /"warn".*keeps no log/.test(line)));
  });
});
