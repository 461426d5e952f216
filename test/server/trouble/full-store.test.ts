import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { expect } from "chai";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { insist, playOn, player, startDuel } from "../../support/player.js";
import { needs, needsThat } from "../../support/programs.js";
import { type TestRedis, startRedis } from "../../support/redis.js";
import { DUSKHALL, eventually, getJson, serve, spawnServer } from "../../support/server.js";
import { guestAt, largeArmy, roomOf, usedMemory } from "../budgets/steps.js";

const WEEK = 604_800;

/** Lowers Redis's limit until it is this full. */
async function fillTo(redis: TestRedis, share: number) {
  await redis.command("CONFIG", "SET", "maxmemory", `${Math.round((await usedMemory(redis)) / share)}`);
}

const MATCHES = 200;
const TURN_SECONDS = 8;
const LIMITS_ON = { RATE_LIMITS: "on", TRUST_PROXY: "on", FINISHED_ROOM_SECONDS: "0.1" };

/** Has 200 matches running and as many replays, and takes them through a full store for longer than a turn. */
async function outlastsFullStore(
  { url, lines }: { url: string; lines: string[] },
  fill: () => unknown,
  free: () => unknown,
) {
  const tables = await Promise.all(
    Array.from({ length: MATCHES / 10 }, async (_, at) => {
      const [hero, enemy] = [await guestAt(url, `198.51.100.${at}`), await guestAt(url, `198.51.100.${at}`)];
      const open = async (turnSeconds: number) => {
        const { roomId } = await hero.must("createRoom", { game: "duel", options: { rules: "classic", turnSeconds } });
        await hero.must("joinRoom", { roomId, as: "hero" });
        await enemy.must("joinRoom", { roomId, as: "enemy" });
        await enemy.must("ready", { roomId });
        return { roomId: roomId as string, hero, enemy };
      };
      const replays = await Promise.all(Array.from({ length: 10 }, () => open(0)));
      for (const { roomId } of replays) for (const event of ["ready", "resign"]) await hero.must(event, { roomId });
      return {
        replays,
        running: await Promise.all(Array.from({ length: 10 }, (_, nth) => open(nth % 2 ? TURN_SECONDS : 0))),
      };
    }),
  );
  const [replays, running] = [tables.flatMap((one) => one.replays), tables.flatMap((one) => one.running)];
  await eventually(async () => (await (await fetch(`${url}/metrics`)).text()).includes(`duskhall_rooms ${MATCHES}\n`));
  await Promise.all(running.map(({ roomId, hero }) => hero.must("ready", { roomId })));

  await fill();
  const { body } = await eventually(() => getJson(`${url}/readyz`).then((got) => got.status === 503 && got));
  expect(body.error.message).to.contain("store is full");
  const { roomId, hero } = running[1]!;
  expect((await hero.send("pass", { roomId })).error).to.include({ code: "UNAVAILABLE" });
  expect(await hero.code("createRoom", { game: "duel" })).to.be.oneOf(["SERVER_FULL", "UNAVAILABLE"]);
  const lastDeadline = Math.max(...running.map((one) => one.hero.state(one.roomId).turn.deadline ?? 0));
  await eventually(() => Date.now() > lastDeadline + 2000);
  await free();

  await eventually(async () => (await getJson(`${url}/readyz`)).status === 200);
  const answers = await Promise.all(
    running.map((one) => insist(one.hero, "pass", { roomId: one.roomId, commandId: "after" })),
  );
  expect(answers.filter(({ ok }) => !ok)).to.eql([]);
  const events = running.flatMap((one) => one.hero.all("diff").flatMap((diff) => diff.events));
  expect(events.filter(({ type }) => type === "timedOut" || type === "halted")).to.eql([]);
  for (const { roomId } of [...replays, ...running]) {
    expect((await getJson(`${url}/api/rooms/${roomId}/replay`)).body.version, roomId).to.equal(0);
  }
  await playOn(running[0]!.roomId, [running[0]!.hero, running[0]!.enemy]);
  await startDuel(url);
  expect(lines.join()).to.contain("The store is full").and.contain("has space again");
}

describe("a disk that another file fills", () => {
  const OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"];
  cleansUp();
  needsThat(
    () => spawnSync("unshare", [...OWN_MOUNTS.slice(1), "true"]).status === 0,
    "This needs Linux, and unshare.",
  );

  it("costs no match, no replay and no time on a clock", async () => {
    const DATA_DIR = tempFolder();
    const mount = 'mount -t tmpfs -o size=96m tmpfs "$DATA_DIR" && exec "$@"';
    const command = [...OWN_MOUNTS, "sh", "-c", mount, "--", process.execPath, ...DUSKHALL, "serve"];
    const server = await spawnServer({ DATA_DIR, ...LIMITS_ON }, command);
    const other = `/proc/${server.child.pid}/root${DATA_DIR}/other`;
    const fill = () => expect(() => writeFileSync(other, Buffer.alloc(96 * 2 ** 20, 1))).to.throw("ENOSPC");
    await outlastsFullStore(server, fill, () => rmSync(other));
  });
});

describe("a Redis that fills up", () => {
  cleansUp();
  needs("redis");

  it("refuses what is new well before it is full, and lets running matches finish", async () => {
    const redis = await startRedis();
    await redis.command("SETRANGE", "other data", "20000000", "x");
    const { url } = await spawnServer({ REDIS_URL: redis.url });
    const { roomId, hero, enemy } = await startDuel(url);
    await fillTo(redis, 0.8);
    await eventually(async () => (await hero.code("createRoom", { game: "duel" })) === "SERVER_FULL");
    expect(await hero.code("quickMatch", { game: "duel" })).to.equal("SERVER_FULL");
    expect(await hero.code("saveArmy", { army: largeArmy("Late") })).to.equal("SERVER_FULL");
    expect((await player(url).catch((error) => error)).data.code).to.equal("SERVER_FULL");
    expect((await getJson(`${url}/readyz`)).status).to.equal(200);
    await player(url, { token: hero.token });
    await playOn(roomId, [hero, enemy]);
    expect((await hero.sees(roomId, ({ result }) => result)).result.winner).to.be.a("string");
  });

  it("with another program's keys costs no match, no replay and no time on a clock", async () => {
    const redis = await startRedis(["--maxmemory", "64mb"]);
    const server = await spawnServer({ REDIS_URL: redis.url, ...LIMITS_ON });
    const fill = async () => {
      for (const share of [0.8, 0.96, 2]) {
        const isBelow = async () => (await usedMemory(redis)) < share * 64 * 2 ** 20;
        while ((await isBelow()) && (await redis.command("RPUSH", "other", "x".repeat(2 ** 19)).catch(() => 0)));
      }
    };
    await outlastsFullStore(server, fill, () => redis.command("DEL", "other"));
  });

  it("still takes a resignation and a call-off, drops nothing, and records the results once it has space", async () => {
    const redis = await startRedis();
    const { url } = await spawnServer({ REDIS_URL: redis.url });
    const [resigning, aborting, slow] = [
      await startDuel(url),
      await startDuel(url),
      await startDuel(url, { turnSeconds: WEEK }),
    ];
    const lobby = (await slow.hero.must("createRoom", { game: "duel" })).roomId;
    await fillTo(redis, 2);
    await eventually(async () => (await getJson(`${url}/readyz`)).status === 503);
    await resigning.hero.must("resign", { roomId: resigning.roomId });
    await aborting.hero.must("abortMatch", { roomId: aborting.roomId });

    await redis.command("CONFIG", "SET", "maxmemory", "0");
    const history = async () => (await getJson(`${url}/api/players/${resigning.enemy.playerId}`)).body.matches[0];
    expect((await eventually(history)).outcome).to.equal("win");
    expect([(await roomOf(url, slow.roomId)).state.phase, (await roomOf(url, lobby)).state.phase]).to.eql([
      "playing",
      "lobby",
    ]);
  });

  it("is not asked about a match with a clock of a week while it sleeps, and keeps its chat", async () => {
    const redis = await startRedis();
    const { url } = await serve({ redisUrl: redis.url, rateLimits: true, matchIdleSeconds: 0.05 });
    const { roomId, hero } = await startDuel(url, { turnSeconds: WEEK });
    await hero.must("chat", { roomId, text: "Until next week." });
    const [room, chat] = [
      await redis.command("KEYS", `*room:${roomId}`),
      await redis.command("KEYS", `*:chat:${roomId}`),
    ];
    await eventually(async () => Number(await redis.command("HGET", room[0], "due")) > Date.now() + WEEK * 100);
    expect(await redis.command("TTL", chat[0])).to.be.above(52 * WEEK);
  });
});
