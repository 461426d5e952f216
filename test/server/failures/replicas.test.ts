import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { TestPlayer, insist, player, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { startProxy } from "../../support/proxy.js";
import { type TestRedis, startRedis } from "../../support/redis.js";
import { eventually, getJson, spawnServer } from "../../support/server.js";
import { QUICK_SYNC, cutOff, startClusterShard, startReplicated, startSentinel } from "../../support/topologies.js";

async function versionOn(redis: TestRedis, roomId: string) {
  const [key] = await redis.command("KEYS", `*:room:${roomId}`);
  return Number(await redis.command("HGET", key, "version"));
}

const calls = async (redis: TestRedis, command: string) =>
  Number(new RegExp(`cmdstat_${command}:calls=(\\d+)`).exec(await redis.command("INFO", "commandstats"))?.[1] ?? 0);

describe("with replicas of Redis", () => {
  cleansUp();
  needs("redis");

  it("a move is answered only once a replica that is two seconds behind has it", async () => {
    const master = await startRedis(QUICK_SYNC);
    const link = await startProxy([master.port]);
    const replica = await startRedis([...QUICK_SYNC, "--replicaof", "127.0.0.1", `${link.port}`]);
    await eventually(async () => (await master.command("INFO", "replication")).includes("state=online"));
    const { roomId, hero } = await startDuel((await spawnServer({ REDIS_URL: master.url })).url);
    link.replyDelayMs = 2000;
    expect(await insist(hero, "pass", { roomId, commandId: "slow" })).to.eql({ ok: true, version: 5 });
    expect(await versionOn(replica, roomId)).to.equal(5);
  });

  it("one of two that stays away is waited for, then dropped with a warning, and counted again on its return", async () => {
    const { master, replicas } = await startReplicated(2);
    const { url, lines } = await spawnServer({ REDIS_URL: master.url });
    const { roomId, hero, enemy } = await startDuel(url);
    const letBack = await cutOff(replicas[0]!);
    expect(await hero.code("pass", { roomId, commandId: "first" })).to.equal("UNAVAILABLE");
    expect(await insist(hero, "pass", { roomId, commandId: "first" })).to.eql({ ok: true, version: 5 });
    await eventually(() => lines.some((line) => /"warn".*Only 1 of 2 replicas.*can lose them/.test(line)));

    await letBack();
    await eventually(async () => (await master.command("GET", "duskhall:replicas")).endsWith(" 2 2"));
    await cutOff(replicas[0]!);
    expect(await enemy.code("pass", { roomId })).to.equal("UNAVAILABLE");
  });

  it("a master that has had two needs one, also for a process that starts later, unless REDIS_MIN_REPLICAS is 0", async () => {
    const { master, replicas } = await startReplicated(2);
    const first = await spawnServer({ REDIS_URL: master.url });
    const { roomId, hero, enemy } = await startDuel(first.url);
    await eventually(async () => (await master.command("GET", "duskhall:replicas"))?.endsWith(" 2 2"));
    const letBack = await cutOff(replicas[0]!);
    await insist(hero, "pass", { roomId, commandId: "with one" });
    await cutOff(replicas[1]!);
    const later = await spawnServer({ REDIS_URL: master.url });
    const pass = { roomId, commandId: "with none" };
    // More tries than it takes to drop a replica.
    for (let tries = 0; tries < 3; tries++) {
      const [code, { status }] = await Promise.all([enemy.code("pass", pass), getJson(`${later.url}/readyz`)]);
      expect([code, status]).to.eql(["UNAVAILABLE", 503]);
    }
    for (const { lines } of [first, later]) expect(lines.join()).to.match(/has had two needs one.*MIN_REPLICAS=0/);

    const daring = await spawnServer({ REDIS_URL: master.url, REDIS_MIN_REPLICAS: "0" });
    await eventually(async () => (await getJson(`${daring.url}/readyz`)).status === 200);
    await letBack();
    expect(await insist(enemy, "pass", pass)).to.eql({ ok: true, version: 6 });
    expect(await versionOn(replicas[0]!, roomId)).to.equal(6);
  });

  it("a cluster's master whose two have died needs one, for a process that never saw them", async () => {
    const [master, ...replicas] = await startClusterShard(2);
    await Promise.all(replicas.map((replica) => replica.kill()));
    const { url, lines } = await spawnServer({ REDIS_URL: master!.url });
    const guest = new TestPlayer(url, {}, {});
    await eventually(() => lines.some((line) => line.includes("has had two needs one")));
    expect(guest.token).to.equal("");
    await replicas[0]!.start();
    await eventually(async () => (await master!.command("INFO", "replication")).includes("state=online"));
    await startDuel(url);
  });

  it("below REDIS_MIN_REPLICAS no move, resend or new guest is answered, and a server starts unready", async () => {
    const { master, replicas } = await startReplicated(1);
    const env = { REDIS_URL: master.url, REDIS_MIN_REPLICAS: "1" };
    const { roomId, hero } = await startDuel((await spawnServer(env)).url);
    const letBack = await cutOff(replicas[0]!);
    const pass = { roomId, commandId: "held" };
    const [code, { url, lines }] = await Promise.all([hero.code("pass", pass), spawnServer(env)]);
    const guest = new TestPlayer(url, {}, {});
    expect([code, await versionOn(master, roomId)]).to.eql(["UNAVAILABLE", 5]);
    expect((await getJson(`${url}/readyz`)).status).to.equal(503);
    // By now a replica would have been dropped, had that been allowed.
    expect([await hero.code("pass", pass), guest.token]).to.eql(["UNAVAILABLE", ""]);
    expect(lines.join()).to.include("and REDIS_MIN_REPLICAS is 1");

    await letBack();
    expect(await insist(hero, "pass", pass)).to.eql({ ok: true, version: 5 });
    expect(await versionOn(replicas[0]!, roomId)).to.equal(5);
  });

  it("a process that connects just after a replica was promoted misses it, and answers only once it has given it up", async () => {
    const { master, replicas } = await startReplicated(1);
    const first = await spawnServer({ REDIS_URL: master.url });
    await player(first.url);
    await first.kill();
    await replicas[0]!.command("REPLICAOF", "NO", "ONE");
    const { url, lines } = await spawnServer({ REDIS_URL: master.url });
    await eventually(async () => (await getJson(`${url}/readyz`)).status === 200);
    expect(lines.join()).to.contain("Only 0 of 1 replicas").and.contain("no longer wait");
  });

  it("a planned Sentinel failover under steady play loses no answered move", async () => {
    const sentinel = await startSentinel();
    const { roomId, hero, enemy } = await startDuel((await spawnServer(sentinel.env)).url);
    const versions: number[] = [];
    let stopAt = Infinity;
    const play = async () => {
      for (let turn = 0; turn < stopAt; turn++) {
        versions.push((await insist(turn % 2 ? enemy : hero, "pass", { roomId, commandId: `${turn}` })).version);
      }
    };
    const failOver = async () => {
      await sentinel.handOver((await sentinel.shards())[0]!);
      await sentinel.shards();
      stopAt = versions.length + 10;
    };
    await Promise.all([play(), failOver()]);
    expect(versions).to.eql(versions.map((_, turn) => turn + 5));
    expect(await versionOn((await sentinel.shards())[0]!.master, roomId)).to.equal(versions.at(-1));
  });

  it("a host that refuses INFO still has its replica waited for", async () => {
    const { master, replicas } = await startReplicated(1, ["--rename-command", "INFO", ""]);
    const { roomId, hero } = await startDuel((await spawnServer({ REDIS_URL: master.url })).url);
    await eventually(() => master.command("GET", "duskhall:replicas"));
    await cutOff(replicas[0]!);
    expect(await hero.code("pass", { roomId })).to.equal("UNAVAILABLE");
  });

  it("a host that refuses WAIT is refused, unless it may lose data and REDIS_MIN_REPLICAS does not need it", async () => {
    const { master } = await startReplicated(1, ["--rename-command", "WAIT", ""]);
    const unsafe = await spawnServer({ REDIS_URL: master.url }).catch((error) => error);
    expect(unsafe.message).to.match(/^.*has replicas and refuses WAIT.*REDIS_MAY_LOSE_DATA=on\.$/);
    const env = { REDIS_URL: master.url, REDIS_MAY_LOSE_DATA: "on" };
    const { url, lines } = await spawnServer(env);
    const { roomId, hero } = await startDuel(url);
    await hero.must("pass", { roomId });
    expect(lines.filter((line) => line.includes("Redis refuses WAIT"))).to.have.length(1);
    const refusal = await spawnServer({ ...env, REDIS_MIN_REPLICAS: "1" }).catch((error) => error);
    expect(refusal.message).to.match(/^.*WAIT, which REDIS_MIN_REPLICAS needs\.$/);
  });

  it("absent, nothing waits and no further connection is opened", async () => {
    const redis = await startRedis();
    const { roomId, hero } = await startDuel((await spawnServer({ REDIS_URL: redis.url })).url);
    await hero.must("pass", { roomId });
    expect([await calls(redis, "wait"), await calls(redis, "persist")]).to.eql([0, 0]);
    expect((await redis.command("CLIENT", "LIST")).match(/name=duskhall/g)).to.have.length(2);
  });
});
