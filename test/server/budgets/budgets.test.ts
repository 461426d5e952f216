import { expect } from "chai";
import { EVENTS } from "#shared/engine/protocol/events.js";
import { cleansUp } from "../../support/clean-up.js";
import { type TestPlayer, playOn, player, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { startRedis } from "../../support/redis.js";
import { eventually, getJson, serve, spawnServer } from "../../support/server.js";
import { ENDLESS, botMatch, guestAt, largeArmy, roomOf, untilRefused, watch } from "./steps.js";
import { runWorstAddress } from "./worst-address.js";

const [HOME, ELSEWHERE] = ["198.51.100.1", "198.51.100.2"];
const LIMITED = { trustProxy: true, commandsPerSecond: 10_000, chatMessagesPerMinute: 10_000 };
const DUEL = { game: "duel" };
const BOTS = ["easy hero", "easy enemy"];

describe("budgets", () => {
  cleansUp();

  it("refuse rooms to a player and then to their address, and are given back as the rooms go", async () => {
    const { url } = await serve({ ...LIMITED, playerBudgetMb: 0.3, addressBudgetMb: 0.44, lobbyIdleSeconds: 0.3 });
    const [ada, bob] = [await guestAt(url, HOME), await guestAt(url, HOME)];
    const make = async (host: TestPlayer) => {
      const answer = await host.send("createRoom", DUEL);
      if (answer.ok) await watch(host, answer.roomId);
      return answer;
    };
    expect(await untilRefused(() => make(ada))).to.include({ count: 3, code: "TOO_MANY_ROOMS" });
    expect(await untilRefused(() => make(bob))).to.include({ count: 1, code: "TOO_MANY_ROOMS" });
    expect(await bob.code("quickMatch", DUEL)).to.equal("TOO_MANY_ROOMS");
    expect(await (await guestAt(url, ELSEWHERE)).code("createRoom", DUEL)).to.equal("ok");
    ada.socket.disconnect();
    await eventually(async () => (await make(bob)).ok);
  });

  it("drop the beginning of a long match's replay, for its own budget or its maker's, and let it go on", async () => {
    for (const budgets of [{ roomBudgetMb: 0.11 }, { roomBudgetMb: 0.8, playerBudgetMb: 0.1 }]) {
      const { url } = await serve({ ...LIMITED, ...budgets });
      const host = await guestAt(url, HOME);
      const roomId = await botMatch(host, "duel", BOTS, ENDLESS);
      const sees = await watch(host, roomId);
      await eventually(async () => (await getJson(`${url}/api/rooms/${roomId}/replay`)).body.version > 150);
      const { version } = await roomOf(url, roomId);
      expect(await sees((_, later) => later > version + 64)).to.include({ result: null });
    }
  });

  it("count the rooms that quick match and rematches make", async () => {
    const { url } = await serve({ ...LIMITED, addressBudgetMb: 0.035, playerBudgetMb: 1 });
    const pair = [await guestAt(url, HOME), await guestAt(url, HOME)] as const;
    for (const one of pair) await one.must("quickMatch", DUEL);
    const { roomId } = await pair[0].heard("matched");
    expect(await pair[0].code("createRoom", DUEL)).to.equal("TOO_MANY_ROOMS");
    for (const one of pair) await watch(one, roomId);
    for (const one of pair) await one.must("ready", { roomId });
    await playOn(roomId, [...pair], 4);
    await pair[1].must("resign", { roomId });
    expect(await pair[0].code("rematch", { roomId })).to.equal("TOO_MANY_ROOMS");
  });

  it("refuse guests, armies and chat, each by itself, and give armies and chat back", async () => {
    const { url } = await serve({ ...LIMITED, playerBudgetMb: 1, addressBudgetMb: 0.06, finishedRoomSeconds: 0.1 });
    const { roomId, hero, enemy } = await startDuel(url);
    const more = await untilRefused(() => player(url).catch((error) => ({ error: error.data })));
    expect(more).to.include({ count: 2, code: "SERVER_FULL" });
    await player(url, { token: hero.token });

    const save = (name: unknown) => hero.send("saveArmy", { army: largeArmy(`Army ${name}`) });
    expect(await untilRefused(save, 40)).to.include({ code: "TOO_MANY_ARMIES" });
    expect(await enemy.code("saveArmy", { army: largeArmy("Mine") })).to.equal("TOO_MANY_ARMIES");
    expect((await save(0)).ok).to.equal(true);
    for (const name of ["Army 0", "Army 1"]) await hero.must("deleteArmy", { name });
    expect(await enemy.code("saveArmy", { army: largeArmy("Mine") })).to.equal("ok");

    const say = (roomId: string) => hero.send("chat", { roomId, text: "語".repeat(300) });
    expect(await untilRefused(() => say(roomId), 10)).to.include({ code: "SERVER_FULL" });
    const other = await (await guestAt(url, ELSEWHERE)).must("createRoom", DUEL);
    await playOn(roomId, [hero, enemy]);
    await eventually(async () => (await say(other.roomId)).ok);
  });

  it("keep a history from growing, and still enter the latest match", async () => {
    const { url } = await serve({ ...LIMITED, playerBudgetMb: 0.002, finishedRoomSeconds: 0.01 });
    const ada = await player(url);
    let matches: any[] = [];
    for (let played = 0; played < 5; played++) {
      const host = await player(url);
      const { roomId } = await host.must("createRoom", { game: "mansion" });
      await watch(ada, roomId, "explorer");
      for (const one of [ada, host]) await one.send("ready", { roomId });
      await playOn(roomId, [ada], 2, (actions) => actions.find(({ event }) => event === "move"));
      await ada.send("resign", { roomId });
      await eventually(async () => {
        ({ matches } = (await getJson(`${url}/api/players/${ada.playerId}`)).body);
        return matches[0]?.roomId === roomId;
      });
    }
    expect(matches).to.have.length(3);
  });

  it("refuse more changes to a lobby from whoever changes it without end, and keep the lobby", async () => {
    const { url } = await serve({ ...LIMITED, roomBudgetMb: 0.1 });
    const host = await player(url);
    const { roomId } = await host.must("createRoom", DUEL);
    await watch(host, roomId);
    const change = (count: number) => host.send("setOptions", { roomId, options: { health: 100 + count } });
    expect(await untilRefused(change, 1000)).to.include({ code: "ROOM_LIMIT" });
    const guest = await player(url);
    await watch(guest, roomId, "hero");
    const churner = await player(url);
    const comeAndGo = (count: number) => churner.send(count % 2 ? "leaveSeat" : "joinRoom", { roomId, as: "enemy" });
    expect(await untilRefused(comeAndGo, 1000)).to.include({ code: "ROOM_LIMIT" });
    await guest.must("ready", { roomId });
  });

  it("are lifted by RATE_LIMITS=off", async () => {
    const tiny = { roomBudgetMb: 0.001, playerBudgetMb: 0.001, addressBudgetMb: 0.001, maxUnwatchedMoves: 1 };
    const { url } = await serve({ ...tiny, rateLimits: false });
    const host = await player(url);
    await (await player(url)).must("createRoom", DUEL);
    const roomId = await botMatch(host, "duel", BOTS, ENDLESS);
    await eventually(async () => (await roomOf(url, roomId)).version > 80);
  });

  describe("on a Redis of 25 MB", () => {
    needs("redis");

    it("hold across processes", async () => {
      const env = {
        REDIS_URL: (await startRedis(["--maxmemory", "25mb"])).url,

        PLAYER_BUDGET_MB: "0.3",
        ADDRESS_BUDGET_MB: "0.6",
      };
      const servers = await Promise.all([spawnServer(env), spawnServer(env)]);
      const ada = await player(servers[0].url);
      const tabs = [ada, await player(servers[1].url, { token: ada.token })];
      const options = { game: "mansion", options: { size: 25 } };
      const rooms = await untilRefused((count) => tabs[count % 2]!.send("createRoom", options));
      expect(rooms.code).to.equal("TOO_MANY_ROOMS");
      const guests = await Promise.all(Array.from({ length: 8 }, (_, at) => player(servers[at % 2]!.url)));
      const next = await untilRefused((count) => guests[count % 8]!.send("createRoom", options));
      expect(next.message).to.contain("all the space");
    });

    it("fit a classroom of 40 behind one address, each with armies, chat and a whole match", async () => {
      const { url } = await serve({ redisUrl: (await startRedis(["--maxmemory", "25mb"])).url });
      const pupils = await Promise.all(Array.from({ length: 40 }, () => player(url)));
      const reasons = await Promise.all(
        pupils.map(async (pupil, at) => {
          for (const name of ["One", "Two", "Three"]) await pupil.must("saveArmy", { army: largeArmy(name) });
          const roomId = await botMatch(pupil, at % 2 ? "skirmish" : "duel", BOTS, { seed: at });
          for (const text of ["Hello.", "Good luck!"]) await pupil.must("chat", { roomId, text });
          return (await (await watch(pupil, roomId))(({ result }) => result)).result.reason;
        }),
      );
      expect(reasons).to.not.include("limit");
    });

    it("leave bystanders unharmed while one address does its worst with every event", async () => {
      const { answers, timesNotReady } = await runWorstAddress("redis", 2, 8);
      expect(timesNotReady).to.equal(0);
      expect(answers).to.include.keys([...Object.keys(EVENTS), "saveArmy", "deleteArmy"].map((event) => `${event} ok`));
    });
  });
});
