import { execFile } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { expect } from "chai";
import { Redis } from "ioredis";
import { Keys } from "#server/platform/store/redis/keys.js";
import { cleansUp, onCleanUp } from "../../support/clean-up.js";
import { insist, playOn, player, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { type TestRedis, freePort, startRedis } from "../../support/redis.js";
import { eventually, getJson, serve, spawnServer } from "../../support/server.js";

const keys = new Keys("duskhall", true);
const clusterTool = (...words: string[]) => promisify(execFile)("redis-cli", ["--cluster", ...words, "--cluster-yes"]);
const address = ({ port }: TestRedis) => `127.0.0.1:${port}`;
const listed = async (url: string): Promise<string[]> =>
  (await getJson(`${url}/api/rooms?limit=100`)).body.rooms?.map(({ roomId }: any) => roomId);

/** Three masters with no replicas, which keep their data through a restart. */
async function startMasters() {
  const flags = "--cluster-enabled yes --cluster-require-full-coverage no";
  const masters: TestRedis[] = [];
  for (let n = 0; n < 3; n++) masters.push(await startRedis(`${flags} --cluster-port ${await freePort()}`.split(" ")));
  await clusterTool("create", ...masters.map(address));
  for (const node of masters) await eventually(async () => /state:ok/.test(await node.command("CLUSTER", "INFO")));
  return masters;
}

/** Starts duels until one's room fits. */
async function duelWhere(url: string, options: object, fits: (roomId: string) => boolean | Promise<boolean>) {
  for (;;) {
    const duel = await startDuel(url, options);
    if (await fits(duel.roomId)) return duel;
    await duel.hero.must("resign", { roomId: duel.roomId });
  }
}

describe("Redis's buckets and shards", () => {
  cleansUp();
  needs("redis");

  it("are touched by no script that was not given their keys", async () => {
    const redis = await startRedis();
    const client = new Redis(redis.url, { lazyConnect: true });
    const monitor = await client.monitor();
    onCleanUp(() => monitor.disconnect());
    const [undeclared, seen] = [new Set<string>(), new Set<string>()];
    let declared: string[] = [];
    monitor.on("monitor", (_time, [command, ...args]: [string, ...string[]], source: string) => {
      if (/^eval/i.test(command)) declared = args.slice(2, 2 + Number(args[1]));
      if (source !== "lua" || /^(PUBLISH|PUBSUB|TIME)$/i.test(command)) return;
      seen.add(`${command} ${args[0]!.replace(/.*}:|:\w{16}$/g, "")}`);
      if (!declared.includes(args[0]!)) undeclared.add(`${command} ${args[0]}`);
    });

    const { url } = await serve({ redisUrl: redis.url, finishedRoomSeconds: 0.2, replayBudgetMb: 0.000_001 });
    const { roomId, hero, enemy } = await startDuel(url, { health: 20, turnSeconds: 60 });
    await listed(url);
    await playOn(roomId, [hero, enemy]);
    const whole = ["ZADD due", "ZADD lists", "ZREM lists", "HSET archive", "ZREM archive:order", "ZREM due"];
    await eventually(() => whole.every((step) => seen.has(step)));
    expect([...undeclared]).to.eql([]);
  });

  it("keep an error to their own rooms, whose appends are then not made at all", async () => {
    const redis = await startRedis();
    const { url } = await serve({ redisUrl: redis.url });
    const [host, guest] = [await player(url), await player(url)];
    const { roomId } = await host.must("createRoom", { game: "duel", options: { turnSeconds: 1 } });
    await host.must("joinRoom", { roomId, as: "hero" });
    await guest.must("joinRoom", { roomId, as: "enemy" });
    await host.must("ready", { roomId });
    const isElsewhere = (other: string) => keys.bucketOf(other) !== keys.bucketOf(roomId);
    const other = await duelWhere(url, { turnSeconds: 2 }, isElsewhere);

    const due = keys.beside(roomId, "due");
    await redis.command("EVAL", "redis.call('RENAME', KEYS[1], 'aside') redis.call('SET', KEYS[1], 'x')", "1", due);
    const ready = { roomId, commandId: "ready" };
    expect([await guest.code("ready", ready), await guest.code("ready", ready)]).to.eql(["UNAVAILABLE", "UNAVAILABLE"]);
    expect((await getJson(`${url}/api/rooms/${roomId}`)).body.state.phase).to.equal("lobby");
    await other.hero.heard("diff", ({ events }) => events[0]?.type === "timedOut");
    expect(await (await fetch(`${url}/metrics`)).text()).to.match(/^duskhall_rooms [1-9]/m);

    await redis.command("RENAME", "aside", due);
    await guest.must("ready", ready);
    await host.heard("diff", ({ events }) => events[0]?.type === "timedOut");
  });

  it("move to other nodes while rooms are being made and played, and nothing is lost", async () => {
    const masters = await startMasters();
    // Hundreds of rooms from one address.
    const { url } = await spawnServer({ REDIS_URL: masters[0]!.url, RATE_LIMITS: "off" });
    const made: string[] = [];
    let isMoving = true;
    const play = async () => {
      const [hero, enemy] = [await player(url), await player(url)];
      for (let round = 0; isMoving; round++) {
        const options = { rules: "classic", turnSeconds: 3600 };
        const { roomId } = await insist(hero, "createRoom", { game: "duel", options, commandId: `${round}` });
        const steps = [
          [hero, "joinRoom", "hero"],
          [enemy, "joinRoom", "enemy"],
          [hero, "ready"],
          [enemy, "ready"],
          [hero, "pass"],
        ] as const;
        for (const [at, [one, event, as]] of steps.entries()) {
          expect(await insist(one, event, { roomId, as, commandId: event })).to.include({ ok: true, version: at + 1 });
        }
        for (const one of [hero, enemy]) await insist(one, "leaveRoom", { roomId });
        made.push(roomId);
      }
    };
    const playing = Promise.all(Array.from({ length: 6 }, play));
    const moving = (async () => {
      await eventually(() => made.length > 100);
      const [from, to] = await Promise.all(masters.slice(0, 2).map((node) => node.command("CLUSTER", "MYID")));
      const route = ["--cluster-from", from, "--cluster-to", to, "--cluster-slots", "520", "--cluster-pipeline", "1"];
      await clusterTool("reshard", address(masters[0]!), ...route);
    })().finally(() => (isMoving = false));
    await Promise.all([playing, moving]);

    const slots = await Promise.all(made.map((roomId) => masters[0]!.command("CLUSTER", "KEYSLOT", keys.room(roomId))));
    expect(
      slots.filter((slot) => slot < 520),
      "rooms that were moved",
    ).not.to.eql([]);
    const found = [];
    for (let cursor = ""; cursor !== null;) {
      const { body } = await getJson(`${url}/api/rooms?phase=playing&limit=100&cursor=${cursor}`);
      found.push(...body.rooms.map(({ roomId }: any) => roomId));
      cursor = body.next;
    }
    expect(found).to.have.members(made);
    expect(await (await fetch(`${url}/metrics`)).text()).to.contain(`\nduskhall_rooms ${made.length}\n`);
  });

  for (const [fate, stop, resume] of [
    ["dies", (node: TestRedis) => node.kill("SIGTERM"), (node: TestRedis) => node.start()],
    [
      "hangs",
      (node: TestRedis) => process.kill(node.pid, "SIGSTOP"),
      (node: TestRedis) => process.kill(node.pid, "SIGCONT"),
    ],
  ] as const) {
    it(`let the other rooms' clocks and lists go on when one ${fate}, and give its own rooms their time back`, async () => {
      const masters = await startMasters();
      const lost = masters[1]!;
      const { url } = await spawnServer({ REDIS_URL: masters[0]!.url });
      const isOnLost = (roomId: string) => lost.command("EXISTS", keys.room(roomId)).then(Boolean, () => false);
      const isSafe = async (roomId: string) => !(await isOnLost(roomId));
      const [idle, running] = [await duelWhere(url, {}, isSafe), await duelWhere(url, { turnSeconds: 3 }, isSafe)];
      const stranded = await duelWhere(url, { turnSeconds: 3 }, isOnLost);
      const { deadline } = stranded.hero.state(stranded.roomId).turn;

      await stop(lost);
      running.hero.frames.length = 0;
      await running.hero.heard("diff", ({ events }) => events[0]?.type === "timedOut");
      expect(await listed(url))
        .to.include(idle.roomId)
        .and.not.include(stranded.roomId);
      await delay(deadline - Date.now() + 500);
      await resume(lost);

      const { events } = await stranded.hero.heard("diff", ({ version }) => version === 5);
      expect(events[0].type).to.equal("clockExtended");
      await eventually(async () => (await listed(url)).includes(stranded.roomId));
    });
  }
});
