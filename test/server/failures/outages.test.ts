import { once } from "node:events";
import { expect } from "chai";
import { connect } from "#sdk/index.js";
import { archivedRooms } from "../../support/archive.js";
import { cleansUp, onCleanUp } from "../../support/clean-up.js";
import { TestPlayer, insist, player, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { startProxy } from "../../support/proxy.js";
import { startRedis } from "../../support/redis.js";
import { eventually, getJson, spawnServer } from "../../support/server.js";
import { must } from "../../support/table.js";

const DURABLE = ["--appendonly", "yes", "--appendfsync", "always"];
const stored = async (url: string, roomId: string) => (await getJson(`${url}/api/rooms/${roomId}`)).body;

describe("outages", () => {
  cleansUp();
  needs("redis");

  for (const signal of ["SIGKILL", "SIGTERM"] as const) {
    it(`of every process, by ${signal}, cost no token, no command and no time on the clock`, async () => {
      const env = { REDIS_URL: (await startRedis()).url };
      const servers = await Promise.all([spawnServer(env), spawnServer(env)]);
      const { roomId, hero, enemy } = await startDuel(
        servers.map(({ url }) => url),
        { turnSeconds: 3 },
      );
      const { version } = await hero.must("pass", { roomId });
      await Promise.all(servers.map((server) => server.kill(signal)));
      const { deadline, number } = hero.state(roomId).turn;
      await eventually(() => Date.now() > deadline);

      const { url } = await spawnServer(env);
      const back = await player(url, { token: enemy.token });
      await back.must("joinRoom", { roomId, as: "enemy" });
      await back.sees(roomId, ({ turn }) => turn.number > number);
      const { diffs } = (await getJson(`${url}/api/rooms/${roomId}/replay`)).body;
      const story = diffs.slice(version).map((diff: any) => diff.events[0].type);
      expect([...new Set(story)]).to.eql(["clockExtended", "timedOut"]);
    });
  }

  it("of one process, by SIGTERM twice, go unnoticed by players who keep moving", async () => {
    const env = { REDIS_URL: (await startRedis()).url };
    const [leaving, staying] = await Promise.all([spawnServer(env), spawnServer(env)]);
    const { roomId, hero, enemy } = await startDuel(staying.url);
    const front = await startProxy([leaving.port]);
    const rooms = [];
    for (const { token } of [hero, enemy]) {
      const client = await connect(front.url, { token });
      onCleanUp(() => client.close());
      rooms.push(must(await client.joinRoom(roomId)).room);
    }
    front.ports.push(staying.port);
    for (let turn = 0; turn < 60; turn++) {
      const room = rooms[turn % 2]!;
      await room.until(() => room.isMyTurn);
      const answer = room.pass();
      if (turn === 10 || turn === 11) leaving.child.kill("SIGTERM");
      expect(await answer).to.eql({ ok: true, version: 5 + turn });
    }
    expect(await leaving.exited).to.equal(0);
  });

  it("let a stopping process answer what it had accepted", async () => {
    const redis = await startRedis();
    const link = await startProxy([redis.port]);
    const server = await spawnServer({ REDIS_URL: `redis://127.0.0.1:${link.port}` });
    const { roomId, hero } = await startDuel(server.url);
    await redis.command("CLIENT", "PAUSE", "700");
    link.onRequest = (chunk) => void (chunk.includes('"pass"') && server.child.kill("SIGTERM"));
    expect(await hero.send("pass", { roomId })).to.eql({ ok: true, version: 5 });
    expect(await server.exited).to.equal(0);
  });

  for (const how of ["stopped", "frozen"]) {
    it(`of a Redis that is ${how} give UNAVAILABLE, fail /readyz, strand nobody, and end unaided`, async () => {
      const redis = await startRedis(DURABLE);
      const { url, child } = await spawnServer({ REDIS_URL: redis.url });
      const { roomId, hero, enemy } = await startDuel(url);
      if (how === "stopped") await redis.kill();
      else process.kill(redis.pid, "SIGSTOP");

      const arriving = new TestPlayer(
        url,
        { token: enemy.token },
        { reconnection: true, reconnectionDelay: 50, reconnectionDelayMax: 100 },
      );
      const tries = ["pass", "pass", "legalActions", "createRoom", "listArmies"].map((event) =>
        hero.code(event, { roomId, game: "duel", commandId: event }),
      );
      const statuses = ["readyz", "healthz", `api/rooms/${roomId}`].map(
        async (path) => (await getJson(`${url}/${path}`)).status,
      );
      expect(await Promise.all(tries)).to.eql(Array(5).fill("UNAVAILABLE"));
      expect(await Promise.all(statuses)).to.eql([503, 200, 503]);

      if (how === "stopped") await redis.start();
      else process.kill(redis.pid, "SIGCONT");
      expect(await insist(hero, "pass", { roomId, commandId: "pass" })).to.eql({ ok: true, version: 5 });
      await enemy.sees(roomId, (_, version) => version === 5);
      expect((await arriving.heard("welcome")).playerId).to.equal(enemy.playerId);
      expect([(await getJson(`${url}/readyz`)).status, child.exitCode]).to.eql([200, null]);
    });
  }

  for (const commandId of ["given", undefined]) {
    it(`of the link between a write and its reply leave it answered and applied once, ${commandId ? "with" : "without"} a commandId`, async () => {
      const link = await startProxy([(await startRedis()).port]);
      const { url } = await spawnServer({ REDIS_URL: `redis://127.0.0.1:${link.port}` });
      const { roomId, hero, enemy } = await startDuel(url);
      let cuts = 0;
      link.onRequest = (chunk) =>
        chunk.includes('"version":5,"patch"') && cuts++ === 0 ? "lose the reply" : undefined;
      expect(await hero.send("pass", { roomId, commandId })).to.eql({ ok: true, version: 5 });
      expect([await enemy.send("pass", { roomId }), cuts]).to.eql([{ ok: true, version: 6 }, 2]);
    });
  }

  it("of a published hint, or of the subscription, leave no viewer behind", async () => {
    const redis = await startRedis();
    const link = await startProxy([redis.port]);
    const [direct, lossy] = await Promise.all([
      spawnServer({ REDIS_URL: redis.url }),
      spawnServer({ REDIS_URL: `redis://127.0.0.1:${link.port}`, SYNC_SECONDS: "1" }),
    ]);
    const { roomId, hero, enemy } = await startDuel([direct.url, lossy.url]);
    let dropped = 0;
    link.onReply = (chunk) => (chunk.includes("appended ") && ++dropped ? "drop" : undefined);
    await hero.must("pass", { roomId });
    await enemy.sees(roomId, (_, version) => version === 5);
    expect(dropped).to.equal(1);

    link.onReply = () => undefined;
    await redis.command("CLIENT", "KILL", "TYPE", "pubsub");
    await enemy.must("pass", { roomId });
    await hero.sees(roomId, (_, version) => version === 6);
  });

  it("of another process take its viewers off the count, in a room that is never quiet", async () => {
    const redis = await startRedis();
    const [busy, doomed] = await Promise.all(
      [0, 1].map(() => spawnServer({ REDIS_URL: redis.url, SYNC_SECONDS: "0.2" })),
    );
    const { roomId, hero, enemy } = await startDuel(busy!.url);
    await (await player(doomed!.url)).must("joinRoom", { roomId, as: "spectator" });
    await hero.heard("presence", ({ spectators }) => spectators === 1);
    await hero.must("pass", { roomId });
    await doomed!.kill();
    while (hero.all("presence").at(-1).spectators > 0) {
      await enemy.must("pass", { roomId });
      await hero.must("pass", { roomId });
    }
    expect(hero.all("presence").at(-1).online).to.have.length(2);
  });

  it("of Redis's scripts, or of its memory, refuse clearly or not at all", async () => {
    const redis = await startRedis();
    const { url } = await spawnServer({ REDIS_URL: redis.url });
    const { roomId, hero, enemy } = await startDuel(url);
    await redis.command("SCRIPT", "FLUSH");
    await hero.must("pass", { roomId });

    await redis.command("CONFIG", "SET", "maxmemory", "1");
    const { error } = await enemy.send("pass", { roomId, commandId: "full" });
    expect([error.code, error.message]).to.eql([
      "UNAVAILABLE",
      "The server's store is full. Send it again with the same commandId.",
    ]);
    const reloaded = await player(url, { token: hero.token });
    expect((await reloaded.must("joinRoom", { roomId, as: "hero" })).version).to.equal(5);

    await redis.command("CONFIG", "SET", "maxmemory", "0");
    expect(await insist(enemy, "pass", { roomId, commandId: "full" })).to.eql({ ok: true, version: 6 });
    expect(await reloaded.sees(roomId, (_, version) => version === 6)).to.eql((await stored(url, roomId)).state);
  });

  it("that fail over to a replica that is behind bring all viewers to one state, though the log grows as long again", async () => {
    const master = await startRedis(["--repl-diskless-sync-delay", "0"]);
    const replica = await startRedis(["--replicaof", "127.0.0.1", `${master.port}`]);
    const links = [await startProxy([master.port]), await startProxy([master.port])];
    const servers = await Promise.all(links.map(({ port }) => spawnServer({ REDIS_URL: `redis://127.0.0.1:${port}` })));
    const { roomId, hero, enemy } = await startDuel(servers.map(({ url }) => url));
    await master.command("SET", "caught up", "yes");
    await eventually(() => replica.command("GET", "caught up").catch(() => null));
    await replica.command("REPLICAOF", "NO", "ONE");
    // Answered once the replica has stayed away for so long that it is no longer waited for.
    expect(await insist(hero, "pass", { roomId, commandId: "doomed" })).to.eql({ ok: true, version: 5 });
    await enemy.sees(roomId, (_, version) => version === 5);

    links[1]!.isDown = true;
    for (const link of links) link.ports[0] = replica.port;
    await master.kill();
    expect((await hero.heard("snapshot")).version).to.equal(4);
    const spellId = hero.state(roomId).board.tome.find(({ evilness }: any) => evilness < 7).id;
    expect(await insist(hero, "learnSpell", { roomId, spellId, commandId: "other" })).to.eql({ ok: true, version: 5 });
    links[1]!.isDown = false;
    expect((await enemy.heard("snapshot")).version).to.equal(5);
    expect(enemy.state(roomId)).to.eql(hero.state(roomId));
    expect(enemy.state(roomId).board.people.hero1.spells).to.have.length(1);
  });

  it("of a spectator's reading get it dropped, and the players play on", async () => {
    const { url } = await spawnServer({ REDIS_URL: (await startRedis()).url, MAX_BUFFERED_BYTES: "65536" });
    const { roomId, hero } = await startDuel(url);
    const slow = await player(url);
    await slow.must("joinRoom", { roomId, as: "spectator" });
    const { ws } = slow.socket.io.engine.transport as any;
    ws.pause();
    // Whole states fill the system's own buffers far sooner than diffs would.
    await eventually(async () => {
      for (let ask = 0; ask < 200; ask++) ws.send(`420["joinRoom",{"roomId":"${roomId}","as":"spectator"}]`);
      return /^duskhall_slow_readers_total 1$/m.test(await (await fetch(`${url}/metrics`)).text());
    });
    await hero.must("pass", { roomId });
    ws.resume();
    if (slow.socket.connected) await once(slow.socket as any, "disconnect");
    expect(slow.all("diff")).to.eql([]);
  });

  it("of everyone, who made rooms and walked away, leave only players and replays", async () => {
    const redis = await startRedis();
    const brief = Object.fromEntries(
      ["LOBBY_IDLE", "MATCH_IDLE", "FINISHED_ROOM", "ROOM_CACHE"].map((name) => [`${name}_SECONDS`, "2"]),
    );
    const { url } = await spawnServer({ REDIS_URL: redis.url, RATE_LIMITS: "on", ...brief });
    const [abandoned, finished] = await Promise.all([startDuel(url), startDuel(url)]);
    await abandoned.hero.must("chat", { roomId: abandoned.roomId, text: "anyone?" });
    await finished.hero.must("resign", { roomId: finished.roomId });
    await finished.hero.must("createRoom", { game: "mansion", commandId: "lobby" });
    await finished.enemy.must("quickMatch", { game: "duel" });
    for (const one of [abandoned.hero, abandoned.enemy, finished.hero, finished.enemy]) one.socket.disconnect();

    const isKept = (key: string) =>
      /^duskhall:(format|counter|heartbeat|push-keys|player|history|address|ranking:jobs$|\{ledger:(records|guests)|\{\d+\}:archive)/.test(
        key,
      );
    let left: string[] = [];
    await eventually(
      async () => (left = (await redis.command("KEYS", "*")).filter((key: string) => !isKept(key))).length === 0,
    ).catch(() => undefined);
    expect(left).to.eql([]);
    expect(
      await redis
        .command("ZRANGE", "duskhall:ranking:jobs", "0", "-1")
        .then((jobs) => jobs.filter((job: string) => !job.startsWith("followUp"))),
    ).to.eql(["trimReplays all"]);
    await eventually(async () => {
      const metrics = await (await fetch(`${url}/metrics`)).text();
      return ["rooms", "rooms_in_memory", "rooms_watched", "connections"].every((name) =>
        metrics.includes(`\nduskhall_${name} 0\n`),
      );
    });
    expect(await archivedRooms(redis)).to.have.members(
      [finished, abandoned].flatMap(({ roomId }) => [roomId, `${roomId}.secrets`]),
    );
  });
});
