import { expect } from "chai";
import { readyMadeArmies } from "#shared/games/skirmish/army/ready-made.js";
import { cleansUp } from "../support/clean-up.js";
import { serveInside } from "../support/inside.js";
import { type TestPlayer, player, startDuel } from "../support/player.js";
import { needs } from "../support/programs.js";
import { startRedis } from "../support/redis.js";
import { getJson, serve, spawnServer } from "../support/server.js";

const texts = (one: TestPlayer) => [
  ...new Set(one.all("chat").flatMap(({ messages }) => messages.map(({ text }: any) => text))),
];

describe("chat and rematches, across two servers", () => {
  cleansUp();
  needs("redis");
  let urls: [string, string];
  before(async () => {
    const redisUrl = (await startRedis()).url;
    urls = [(await serve({ redisUrl })).url, (await serve({ redisUrl })).url];
  });

  it("keeps spectators' chat from the players until the end", async () => {
    const { roomId, hero, enemy } = await startDuel(urls);
    const watcher = await player(urls[1]);
    await watcher.must("joinRoom", { roomId, as: "spectator" });
    await watcher.must("chat", { roomId, text: "psst" });
    await watcher.must("chat", { roomId, text: "psst again" });
    await hero.must("chat", { roomId, text: "<b>good\u001b luck</b>" });
    const reloaded = await player(urls[0], { token: enemy.token });
    await reloaded.must("joinRoom", { roomId, as: "spectator" });
    for (const one of [hero, enemy, reloaded]) {
      await one.heard("chat");
      expect(texts(one)).to.eql(["<b>good luck</b>"]);
    }
    await watcher.until(() => texts(watcher).length === 3);
    await hero.must("resign", { roomId });
    for (const one of [hero, enemy]) await one.until(() => texts(one).includes("psst"));
  });

  it("keeps it from a player's second tab on a server that has missed their sitting down", async () => {
    const redisUrl = (await startRedis()).url;
    const [{ url }, behind] = [await serve({ redisUrl }), await serveInside({ redisUrl, dataDir: undefined })];
    const [ada, watcher] = [await player(url), await player(url)];
    const tab = await player(behind.url, { token: ada.token });
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    await tab.must("joinRoom", { roomId, as: "spectator" });
    behind.core.rooms.get(roomId).hear = async () => {};
    await ada.must("joinRoom", { roomId, as: "hero" });
    await ada.must("addBot", { roomId, as: "enemy", level: "easy" });
    await ada.must("ready", { roomId });
    await watcher.must("chat", { roomId, text: "Attack now" });
    await ada.must("chat", { roomId, text: "Quiet, please" });
    expect((await tab.heard("chat")).messages[0].text).to.equal("Quiet, please");
  });

  it("limits a message's length and a player's rate, and says a resent message once", async () => {
    const { roomId, hero } = await startDuel(urls);
    expect((await hero.send("chat", { roomId, text: "a".repeat(301) })).error.message).to.equal(
      "text: must be at most 300 characters long",
    );
    const answers = await Promise.all(
      Array.from({ length: 6 }, () => hero.send("chat", { roomId, text: "hi", commandId: "one" })),
    );
    expect(answers.map(({ error }) => error?.code)).to.eql([...Array(5), "RATE_LIMITED"]);
    const late = await player(urls[1]);
    await late.must("joinRoom", { roomId, as: "spectator" });
    expect((await late.heard("chat")).messages).to.have.length(1);
  });

  it("starts a rematch when each has asked, in one room though they ask at once", async () => {
    const { roomId, hero, enemy } = await startDuel(urls, { health: 55, seed: 4 });
    expect(await hero.code("rematch", { roomId })).to.equal("WRONG_PHASE");
    await hero.must("resign", { roomId });
    expect(await (await player(urls[0])).code("rematch", { roomId })).to.equal("NOT_SEATED");
    const [one, other] = await Promise.all([hero.must("rematch", { roomId }), enemy.must("rematch", { roomId })]);
    expect(other).to.eql(one);
    const { seatId, state } = await enemy.must("joinRoom", { roomId: one.roomId, as: "spectator" });
    expect([seatId, state.phase]).to.eql(["enemy1", "playing"]);
    expect(state.options).to.include({ health: 55, rules: "classic", seeded: false });
  });

  it("offers another game to the same group, also to one who comes back later", async () => {
    const { roomId, hero, enemy } = await startDuel(urls);
    await hero.must("resign", { roomId });
    const next = (await hero.must("rematch", { roomId, game: "mansion" })).roomId;
    expect(await enemy.heard("rematchOffered")).to.include({
      roomId,
      nextRoomId: next,
      game: "mansion",
      playerId: hero.playerId,
    });
    const reloaded = await player(urls[0], { token: enemy.token });
    await reloaded.must("joinRoom", { roomId, as: "spectator" });
    await reloaded.heard("rematchOffered");
    await reloaded.must("rematch", { roomId, game: "mansion" });
    const { state } = (await getJson(`${urls[1]}/api/rooms/${next}`)).body;
    expect([state.phase, Object.keys(state.seats)]).to.eql(["playing", ["explorer1", "explorer2"]]);
  });

  it("brings the bot and the army along to a rematch", async () => {
    const ada = await player(urls[0]);
    const { roomId } = await ada.must("createRoom", { game: "skirmish" });
    await ada.must("joinRoom", { roomId, as: "hero" });
    const army = { name: "Lone", units: readyMadeArmies("hero", 300)[0]!.units.slice(0, 1) };
    await ada.must("ready", { roomId, army });
    expect((await ada.must("joinRoom", { roomId, as: "hero" })).army).to.eql(army);
    await ada.must("addBot", { roomId, as: "enemy", level: "easy" });
    await ada.must("resign", { roomId });
    const { state } = await ada.must("joinRoom", {
      roomId: (await ada.must("rematch", { roomId })).roomId,
      as: "hero",
    });
    expect(state.seats.enemy1).to.include({ bot: true, level: "easy" });
    expect(Object.values(state.board.units).filter(({ side }: any) => side === "hero")).to.have.length(1);
  });
});

describe("the server's bots", () => {
  cleansUp();

  async function botMatch(url: string, game: string, seats: string[], options = {}) {
    const host = await player(url);
    const { roomId } = await host.must("createRoom", { game, options: { seed: 3, ...options } });
    await host.must("joinRoom", { roomId, as: "spectator" });
    for (const seat of seats) await host.must("addBot", { roomId, as: seat.split(" ")[1], level: seat.split(" ")[0] });
    if (game === "mansion") await host.must("ready", { roomId });
    return { host, roomId };
  }

  for (const [game, seats, options] of [
    ["duel", ["hard hero", "easy enemy", "normal neutral"], { neutrals: 1, health: 30 }],
    ["skirmish", ["hard hero", "normal enemy"], { pointsLimit: 60 }],
    ["mansion", ["hard explorer", "easy explorer"], { size: 5 }],
  ] as const) {
    it(`play a ${game} to its end, the same way for the same seed`, async () => {
      const { url } = await serve();
      const play = async () => {
        const { host, roomId } = await botMatch(url, game, [...seats], options);
        await host.sees(roomId, ({ result }) => result);
        return host.all("diff").flatMap(({ events }) => events);
      };
      const events = await play();
      expect(events.map(({ type }) => type)).not.to.include("timedOut");
      expect(await play()).to.eql(events);
      expect(await (await fetch(`${url}/metrics`)).text()).to.match(/^duskhall_bot_seconds_count [1-9]/m);
    });
  }

  describe("on Redis", () => {
    needs("redis");

    it("carry on when the process that was thinking is killed", async () => {
      const redisUrl = (await startRedis()).url;
      const dying = await spawnServer({ REDIS_URL: redisUrl });
      const { host, roomId } = await botMatch(dying.url, "duel", ["hard hero", "hard enemy"], { turnSeconds: 0 });
      await host.sees(roomId, ({ turn }) => turn?.number > 2);
      await dying.kill();
      const watcher = await player((await serve({ redisUrl })).url);
      expect((await watcher.must("joinRoom", { roomId, as: "spectator" })).state.phase).to.equal("playing");
      expect((await watcher.sees(roomId, ({ result }) => result)).result.reason).to.equal("defeat");
    });
  });
});
