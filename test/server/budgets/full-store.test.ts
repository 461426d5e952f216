import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { playOn, player, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { type TestRedis, startRedis } from "../../support/redis.js";
import { eventually, getJson, serve, spawnServer } from "../../support/server.js";
import { ENDLESS, botMatch, largeArmy, roomOf, usedMemory } from "./steps.js";

const WEEK = 604_800;

/** Lowers Redis's limit until it is this full. */
async function fillTo(redis: TestRedis, share: number) {
  await redis.command("CONFIG", "SET", "maxmemory", `${Math.round((await usedMemory(redis)) / share)}`);
}

describe("a store that fills up", () => {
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

  it("says that it is full, ends matches by clock and by resignation, and drops all that it may", async function () {
    this.timeout(120_000);
    const redis = await startRedis();
    const { url } = await spawnServer({ REDIS_URL: redis.url, BOT_DELAY_MS: "20" });
    const host = await player(url);
    const finished = await botMatch(host, "duel", ["easy hero", "easy enemy"]);
    const lobby = (await host.must("createRoom", { game: "duel" })).roomId;
    const [resigning, slow] = [await startDuel(url), await startDuel(url, { turnSeconds: WEEK })];
    const aborting = await startDuel(url);
    for (const { socket } of [slow.hero, slow.enemy]) socket.disconnect();
    await eventually(async () => (await redis.command("KEYS", "*archive")).length > 0);
    const bots = await botMatch(host, "duel", ["easy hero", "easy enemy"], ENDLESS);
    const clocked = await startDuel(url, { turnSeconds: 1 });
    await fillTo(redis, 2);

    const { body } = await eventually(() => getJson(`${url}/readyz`).then((got) => got.status === 503 && got));
    expect(body.error.message).to.equal("The server's store is full.");
    await resigning.hero.must("resign", { roomId: resigning.roomId });
    await aborting.hero.must("abortMatch", { roomId: aborting.roomId });
    await clocked.hero.sees(clocked.roomId, ({ result }) => result);
    for (const roomId of [finished, lobby, bots]) {
      await eventually(async () => (await getJson(`${url}/api/rooms/${roomId}`)).status === 404);
    }
    expect((await roomOf(url, slow.roomId)).state.phase).to.equal("playing");

    await redis.command("CONFIG", "SET", "maxmemory", "0");
    await eventually(async () => (await getJson(`${url}/readyz`)).status === 200);
    await eventually(async () => (await getJson(`${url}/api/players/${resigning.hero.playerId}`)).body.matches.length);
  });

  it("frees itself when it is full of matches whose results it has had no space to record", async function () {
    this.timeout(120_000);
    const redis = await startRedis();
    const { url } = await spawnServer({ REDIS_URL: redis.url });
    const duels = await Promise.all(Array.from({ length: 20 }, () => startDuel(url, { health: 100_000 })));
    await Promise.all(duels.map(({ roomId, hero, enemy }) => playOn(roomId, [hero, enemy], 300)));
    // The logs are about a sixth of what this Redis holds.
    await fillTo(redis, 1.08);
    for (const { roomId, hero } of duels) await hero.must("resign", { roomId });
    for (const { enemy } of duels) {
      const history = async () => (await getJson(`${url}/api/players/${enemy.playerId}`)).body.matches[0];
      expect((await eventually(history, 60_000)).outcome).to.equal("win");
    }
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
