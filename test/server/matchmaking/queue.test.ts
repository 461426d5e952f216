import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { player } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { startProxy } from "../../support/proxy.js";
import { startRedis } from "../../support/redis.js";
import { ROOT, eventually, getJson, serve, spawnServer } from "../../support/server.js";
import { connectMany, queueCrowd } from "./crowd.js";
import { isSearching } from "./steps.js";

const HERO = { game: "duel", as: "hero" };
const ENEMY = { game: "duel", as: "enemy" };

async function seatedIn(url: string, roomId: string) {
  const { seats } = (await getJson(`${url}/api/rooms/${roomId}`)).body.state;
  return Object.values<any>(seats).map(({ playerId }) => playerId);
}

describe("the quick match queue, across processes", () => {
  cleansUp();
  needs("redis");

  it("gives each of 150 players who queue at once exactly one match", () => queueCrowd(150));

  it("fills every seat of an outside game, and refuses one that has no quick match", async () => {
    const games = ["trio.js", "fuse.js"].map((file) => `${ROOT}test/fixtures/games/${file}`);
    const { url } = await serve({ games });
    const players = await connectMany([url], 3);
    expect((await players[0]!.send("quickMatch", { game: "fuse" })).error.message).to.equal(
      "game: fuse has no quick match",
    );
    for (const [at, one] of players.entries())
      await one.must("quickMatch", { game: "trio", as: at === 2 ? "fox" : null });
    const { roomId } = await players[0]!.heard("matched");
    const joined = await Promise.all(players.map((one) => one.must("joinRoom", { roomId, as: "spectator" })));
    expect(joined.map(({ seatId }) => seatId.replace(/\d/, ""))).to.eql(["hound", "hound", "fox"]);
  });

  it("tells every tab of a search, and of its end in another", async () => {
    const redisUrl = (await startRedis()).url;
    const [here, there] = [await serve({ redisUrl }), await serve({ redisUrl })];
    const first = await player(here.url);
    await first.must("quickMatch", HERO);
    const second = await player(there.url, { token: first.token });
    expect((await second.heard("searchChanged")).search).to.include({ ...HERO, roomId: null });
    await second.must("quickMatch", { game: "mansion" });
    await first.heard("searchChanged", ({ search }) => search?.game === "mansion");
    await second.must("cancelQuickMatch", {});
    for (const tab of [first, second]) await isSearching(tab, false);
  });

  it("drops a dead process's players, and matches nobody with them", async () => {
    const redis = await startRedis();
    const [dying, { url }] = await Promise.all([
      spawnServer({ REDIS_URL: redis.url, TRUST_PROXY: "1" }),
      serve({ redisUrl: redis.url }),
    ]);
    const dead = await connectMany([dying.url], 100);
    await Promise.all(dead.map((one) => one.must("quickMatch", HERO)));
    const tab = await player(url, { token: dead[0]!.token });
    await isSearching(tab, true);
    await dying.kill();
    await isSearching(tab, false);
    await eventually(async () => (await redis.command("KEYS", "*:queue:*")).length === 0, 15_000);

    const [ada, bob] = [await player(url), await player(url)];
    await ada.must("quickMatch", ENEMY);
    await bob.must("quickMatch", HERO);
    expect(await seatedIn(url, (await ada.heard("matched")).roomId)).to.eql([bob.playerId, ada.playerId]);
  });

  it("keeps the searches of a process that only stalled", async () => {
    const redis = await startRedis();
    const [slow, { url }] = await Promise.all([spawnServer({ REDIS_URL: redis.url }), serve({ redisUrl: redis.url })]);
    const [ada, bob] = [await player(slow.url), await player(url)];
    await ada.must("quickMatch", HERO);
    slow.child.kill("SIGSTOP");
    await eventually(async () => (await redis.command("KEYS", "*:queue:*")).length === 0);
    await bob.must("quickMatch", ENEMY);
    slow.child.kill("SIGCONT");
    expect(await ada.heard("matched")).to.eql(await bob.heard("matched"));
  });

  for (const [moment, write] of [
    ["having claimed them", '"claim":{"roomId"'],
    ["having decided", '"isMade":false'],
  ] as const) {
    it(`matches nobody twice, or after they cancelled, when the matchmaker dies ${moment}`, async () => {
      const redis = await startRedis();
      const link = await startProxy([redis.port]);
      const dying = await spawnServer({ REDIS_URL: `redis://127.0.0.1:${link.port}` });
      const before = [await player(dying.url), await player(dying.url)];
      link.onRequest = (chunk) => {
        if (!chunk.includes(write)) return;
        void dying.kill();
        return "lose the reply";
      };
      for (const one of before) void one.send("quickMatch", { game: "duel", commandId: "search" });
      await dying.exited;

      const { url } = await serve({ redisUrl: redis.url });
      const [ada, bob, cy] = await Promise.all(
        [before[0]!.token, before[1]!.token, undefined].map((token) => player(url, { token })),
      );
      await bob!.must("cancelQuickMatch", {});
      await bob!.must("quickMatch", { game: "duel", commandId: "search" });
      await ada!.must("cancelQuickMatch", {});
      for (const one of [ada!, cy!]) await one.must("quickMatch", { game: "duel" });
      await cy!.heard("matched");
      const { rooms } = (await getJson(`${url}/api/rooms`)).body;
      const seated = await Promise.all(rooms.map(({ roomId }: any) => seatedIn(url, roomId)));
      expect(seated.flat()).to.have.members([ada!.playerId, cy!.playerId]);
    });
  }

  it("finishes a pairing whose matchmaker died, for players who come back", async () => {
    const redis = await startRedis();
    const link = await startProxy([redis.port]);
    const dying = await spawnServer({ REDIS_URL: `redis://127.0.0.1:${link.port}` });
    const before = [await player(dying.url), await player(dying.url)];
    link.onRequest = (chunk) => (chunk.includes('"isMade":false') ? (void dying.kill(), "lose the reply") : undefined);
    for (const one of before) void one.send("quickMatch", { game: "duel", commandId: "search" });
    await dying.exited;

    const { url } = await serve({ redisUrl: redis.url });
    const after = await Promise.all(before.map(({ token }) => player(url, { token })));
    for (const one of after) await one.must("quickMatch", { game: "duel", commandId: "search" });
    expect(await after[0]!.heard("matched")).to.eql(await after[1]!.heard("matched"));
    expect((await getJson(`${url}/api/rooms`)).body.rooms).to.have.length(1);
  });

  it("sends Redis as much for a search, and reads as little for a connection, with 300 waiting as with none", async () => {
    const redis = await startRedis();
    const link = await startProxy([redis.port]);
    const { url } = await serve({ redisUrl: `redis://127.0.0.1:${link.port}`, trustProxy: 1 });
    const cost = async () => {
      const sent: string[] = [];
      link.onRequest = (chunk) => void sent.push(String(chunk));
      const one = await player(url);
      await one.must("quickMatch", HERO);
      await isSearching(one, true);
      const recordBytes = await redis.command("STRLEN", `duskhall:search:${one.playerId}`);
      return { mentions: sent.join("").split(one.playerId).length - 1, recordBytes };
    };
    const alone = await cost();
    await Promise.all((await connectMany([url], 300)).map((one) => one.must("quickMatch", HERO)));
    const crowded = await cost();
    expect(crowded.mentions).to.be.within(1, alone.mentions + 2);
    expect(crowded.recordBytes).to.be.within(1, alone.recordBytes + 10);
    const keys: string[] = await redis.command("KEYS", "duskhall:*");
    const sizes = await Promise.all(keys.map((key) => redis.command("STRLEN", key).catch(() => 0)));
    expect(Math.max(...sizes)).to.be.below(1000);
  });
});
