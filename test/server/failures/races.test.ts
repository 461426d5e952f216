import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { player, startDuel, startMatch } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { startProxy } from "../../support/proxy.js";
import { type TestRedis, startRedis } from "../../support/redis.js";
import { type ServerProcess, eventually, getJson, spawnServer } from "../../support/server.js";

describe("two processes on one Redis", () => {
  cleansUp();
  needs("redis");
  let redis: TestRedis;
  let servers: ServerProcess[];
  let urls: [string, string];
  const stored = async (roomId: string) => (await getJson(`${urls[0]}/api/rooms/${roomId}`)).body;

  before(async () => {
    redis = await startRedis();
    // With no periodic look at the store, whatever a viewer hears here was published.
    servers = await Promise.all([0, 1].map(() => spawnServer({ REDIS_URL: redis.url, SYNC_SECONDS: "9999" })));
    urls = [servers[0]!.url, servers[1]!.url];
  });

  it("count every move when all the explorers move in the same instant", async () => {
    const floorplan = [".......", ".......", ".......", ".......", ".......", ".......", "......E"];
    const { roomId, players } = await startMatch(urls, "mansion", Array(8).fill("explorer"), {
      floorplan,
      rules: "classic",
    });
    for (const direction of ["up", "left", "up"]) {
      const answers = await Promise.all(players.map((one) => one.must("move", { roomId, direction })));
      expect(new Set(answers.map(({ version }) => version)).size).to.equal(8);
    }
    const { version, state } = await stored(roomId);
    expect(Object.values(state.board.players).map(({ row, col }: any) => [row, col])).to.eql(Array(8).fill([1, 2]));
    for (const one of players) expect(await one.sees(roomId, (_, seen) => seen === version)).to.eql(state);
  });

  it("give a seat to one of twenty who go for it at once", async () => {
    const rivals = await Promise.all(Array.from({ length: 20 }, (_, at) => player(urls[at % 2]!)));
    const { roomId } = await rivals[0]!.must("createRoom", { game: "duel" });
    const codes = await Promise.all(rivals.map((one) => one.code("joinRoom", { roomId, as: "hero" })));
    expect([...codes].sort()).to.eql([...Array(19).fill("ROOM_FULL"), "ok"]);
    expect((await stored(roomId)).state.seats.hero1.playerId).to.equal(rivals[codes.indexOf("ok")]!.playerId);
  });

  it("apply once a command whose ack was lost and that is sent again to the other", async () => {
    const { roomId, hero, enemy } = await startDuel(urls);
    const link = await startProxy([servers[0]!.port]);
    const unlucky = await player(link.url, { token: hero.token });
    link.onRequest = () => "lose the reply";
    void unlucky.send("pass", { roomId, commandId: "once" });
    await enemy.sees(roomId, (_, version) => version === 5);
    await enemy.must("pass", { roomId });
    expect(await (await player(urls[1], { token: hero.token })).send("pass", { roomId, commandId: "once" })).to.eql({
      ok: true,
      version: 5,
    });
    expect([unlucky.all("ack"), (await stored(roomId)).version]).to.eql([[], 6]);
  });

  it("apply once a command sent to both at once, and make one room of one createRoom", async () => {
    const { roomId, hero } = await startDuel(urls);
    const tabs = [hero, await player(urls[1], { token: hero.token })];
    for (const [event, payload] of [
      ["pass", { roomId }],
      ["createRoom", { game: "duel" }],
    ] as const) {
      const [one, other] = await Promise.all(tabs.map((tab) => tab.must(event, { ...payload, commandId: event })));
      expect(one).to.eql(other);
    }
    expect((await stored(roomId)).version).to.equal(5);
  });

  it("never refuse from a stale copy", async () => {
    const { roomId, hero, enemy } = await startDuel(urls[0]);
    const elsewhere = await player(urls[1], { token: enemy.token });
    expect(await elsewhere.code("pass", { roomId })).to.equal("NOT_YOUR_TURN");
    await hero.must("pass", { roomId });
    expect(await elsewhere.code("pass", { roomId })).to.equal("ok");
  });

  it("give a definite answer to an action sent while offline, and never apply it to a later turn", async () => {
    const { roomId, hero, enemy } = await startDuel(urls);
    const offline = await player(urls[1], { token: hero.token });
    offline.socket.disconnect();
    const answer = offline.code("pass", { roomId, turnNumber: hero.state(roomId).turn.number });
    await hero.must("pass", { roomId });
    await enemy.must("pass", { roomId });
    offline.socket.connect();
    expect(await answer).to.equal("STALE_TURN");
  });

  it("send no diff before the snapshot, and none too few after it, to those who join during constant play", async () => {
    const { roomId, hero, enemy } = await startDuel(urls);
    let isPlaying = true;
    const playing = (async () => {
      while (isPlaying) for (const one of [hero, enemy]) await one.must("pass", { roomId });
    })();
    const watchers = [];
    for (let at = 0; at < 20; at++) {
      const watcher = await player(urls[at % 2]!);
      await watcher.must("joinRoom", { roomId, as: "spectator" });
      watchers.push(watcher);
    }
    isPlaying = false;
    await playing;
    const { version, state } = await stored(roomId);
    expect(new Set(watchers.map((watcher) => watcher.all("ack")[0].version)).size).to.be.greaterThan(5);
    for (const watcher of watchers) {
      expect(await watcher.sees(roomId, (_, seen) => seen === version)).to.eql(state);
      expect(watcher.frames[1]![0]).to.equal("ack");
    }
  });

  it("keep a player seated and online who reloads, and closes the old connection only afterwards", async () => {
    const { roomId, hero, enemy } = await startDuel(urls);
    await enemy.heard("presence", ({ online }) => online.length === 2);
    enemy.frames.length = 0;
    let tab = hero;
    for (const url of urls) {
      const next = await player(url, { token: hero.token });
      expect(await next.must("joinRoom", { roomId, as: "hero" })).to.include({ seatId: "hero1" });
      tab.socket.disconnect();
      tab = next;
    }
    await (await player(urls[0])).must("joinRoom", { roomId, as: "spectator" });
    await enemy.heard("presence", ({ spectators }) => spectators === 1);
    for (const { online } of enemy.all("presence")) expect(online).to.include(hero.playerId);
  });

  it("keep no ghost of someone who disconnects or leaves in the middle of joining", async () => {
    const { roomId, hero } = await startDuel(urls[0]);
    const ghosts = await Promise.all(Array.from({ length: 6 }, (_, at) => player(urls[at % 2]!)));
    await redis.command("CLIENT", "PAUSE", "400");
    for (const ghost of ghosts) ghost.socket.emit("joinRoom", { roomId, as: "spectator" });
    for (const ghost of ghosts.slice(2)) ghost.socket.disconnect();
    await Promise.all(ghosts.slice(0, 2).map((ghost) => ghost.must("leaveRoom", { roomId })));
    await (await player(urls[0])).must("joinRoom", { roomId, as: "spectator" });
    await hero.heard("presence", ({ spectators }) => spectators === 1);
    await hero.must("pass", { roomId });
    await eventually(async () => /^duskhall_rooms_watched 0$/m.test(await (await fetch(`${urls[1]}/metrics`)).text()));
    expect(hero.all("presence").at(-1).spectators).to.equal(1);
    expect(ghosts.flatMap((ghost) => ghost.all("diff"))).to.eql([]);
  });

  it("hold two connections each to Redis and one inbox, beside the common bus, however many rooms there are", async () => {
    await Promise.all(Array.from({ length: 10 }, () => startDuel(urls)));
    expect((await redis.command("CLIENT", "LIST")).match(/name=duskhall/g)).to.have.length(4);
    expect(await redis.command("PUBSUB", "CHANNELS"))
      .to.have.length(3)
      .and.include("duskhall:bus:3");
  });

  describe("playing two matches that differ only in a secret", () => {
    it("send the same frames, errors and HTTP replies", async () => {
      const transcript = async (lastRow: string) => {
        const floorplan = [...Array(6).fill("......."), lastRow];
        const {
          roomId,
          players: [ada],
        } = await startMatch(urls[0], "mansion", ["explorer"], {
          floorplan,
          rules: "classic",
          seed: lastRow.indexOf("E"),
        });
        for (const direction of ["up", "up", "up", "up", "sideways"]) await ada!.send("move", { roomId, direction });
        await ada!.must("legalActions", { roomId });
        const replies = await Promise.all(
          [`/${roomId}`, `/${roomId}/replay`, "?limit=1"].map((path) => getJson(`${urls[1]}/api/rooms${path}`)),
        );
        const frames = ada!.frames.filter(([event]) => event !== "presence" && event !== "welcome");
        return JSON.stringify([frames, replies.map(({ body }) => ({ ...body, next: null }))])
          .replaceAll(roomId, "")
          .replace(/"code":"[A-Z]{6}"/, "")
          .replaceAll(ada!.playerId, "");
      };
      expect(await transcript("EG....S")).to.equal(await transcript("U.....E"));
    });
  });
});
