import { expect } from "chai";
import { connect } from "#sdk/index.js";
import { RoomLists } from "#server/features/room-lists/room-lists.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { type TestPlayer, playOn, player, startDuel } from "../support/player.js";
import { needs } from "../support/programs.js";
import { startProxy } from "../support/proxy.js";
import { type TestRedis, startRedis } from "../support/redis.js";
import { eventually, getJson, serve } from "../support/server.js";
import { bareStore } from "../support/store.js";
import { guestAt } from "./budgets/steps.js";

const ids = ({ rooms }: any) => rooms.map(({ roomId }: any) => roomId);
const create = async (host: TestPlayer, game: string, options = {}) =>
  (await host.must("createRoom", { game, options })).roomId as string;

async function calls(redis: TestRedis, command: string) {
  const stats = await redis.command("INFO", "commandstats");
  return Number(new RegExp(`cmdstat_${command}:calls=(\\d+)`).exec(stats)?.[1] ?? 0);
}

describe("the room list", () => {
  cleansUp();

  it("gives full pages under each filter, newest first", async () => {
    const { url } = await serve();
    const host = await player(url);
    const oldest = (await startDuel(url)).roomId;
    const made: Record<string, string[]> = { duel: [], mansion: [] };
    for (let n = 0; n < 12; n++) {
      const game = n % 4 === 0 ? "duel" : "mansion";
      made[game]!.unshift(await create(host, game));
    }
    await create(host, "duel", { private: true });
    const pages = async (filter: string, cursor = ""): Promise<string[][]> => {
      const { body } = await getJson(`${url}/api/rooms?limit=3&${filter}&cursor=${cursor}`);
      return [ids(body), ...(body.next === null ? [] : await pages(filter, body.next))];
    };
    expect(await pages("game=duel")).to.eql([made.duel, [oldest]]);
    expect(await pages("game=duel&phase=lobby")).to.eql([made.duel]);
    expect(await pages("phase=playing")).to.eql([[oldest]]);
    expect((await pages("game=mansion")).flat()).to.eql(made.mansion);
    expect((await pages("")).map(({ length }) => length)).to.eql([3, 3, 3, 3, 1]);
    expect([await pages("phase=finished"), await pages("game=skirmish")]).to.eql([[[]], [[]]]);
  });

  it("has your room straight after you made it, however many others are asking", async () => {
    const { url } = await serve();
    const host = await player(url);
    for (let round = 0; round < 5; round++) {
      const others = Array.from({ length: 5 }, () => getJson(`${url}/api/rooms`));
      const roomId = await create(host, "duel");
      expect(ids((await getJson(`${url}/api/rooms`)).body)[0]).to.equal(roomId);
      await Promise.all(others);
    }
  });

  it("tells a watcher of a match's start, its outlook and its end", async () => {
    const { url } = await serve();
    const watcher = await player(url);
    const { listId, ...first } = await watcher.must("watchRooms", { phase: "playing" });
    expect(first).to.eql({ ok: true, rooms: [], next: null });
    const { roomId, hero, enemy } = await startDuel(url, { health: 1000 });
    expect((await watcher.heard("roomList")).listId).to.equal(listId);

    await playOn(roomId, [hero, enemy], 5);
    const { outlook } = await hero.sees(roomId, (_, version) => version === 9);
    await watcher.heard("roomList", ({ rooms }) => JSON.stringify(rooms[0].outlook) === JSON.stringify(outlook));
    expect((await getJson(`${url}/api/rooms`)).body.rooms[0].outlook).to.eql(outlook);
    await hero.must("resign", { roomId });
    await watcher.heard("roomList", ({ rooms }) => rooms.length === 0);
  });

  it("puts all but 20 of one address's rooms after everyone else's", async () => {
    const { url } = await serve({ trustProxy: 1 });
    const other = await create(await guestAt(url, "198.51.100.1"), "duel");
    for (let guests = 0; guests < 3; guests++) {
      const pest = await guestAt(url, "203.0.113.9");
      for (let rooms = 0; rooms < 20; rooms++) await create(pest, "duel");
    }
    const listed = ids((await getJson(`${url}/api/rooms?limit=100`)).body);
    expect([listed.indexOf(other), listed.length]).to.eql([20, 61]);
  });

  it("says nothing of a page that has not changed, or that is no longer watched", async () => {
    const { url } = await serve();
    const one = await player(url);
    await one.must("watchRooms", { game: "mansion" });
    await one.must("unwatchRooms", await one.must("watchRooms", { game: "duel" }));
    const { listId } = await one.must("watchRooms", {});
    for (const count of [1, 2]) {
      await create(one, "duel");
      await one.heard("roomList", ({ rooms }) => rooms.length === count);
    }
    expect(one.all("roomList").map((page) => page.listId)).to.eql([listId, listId]);
  });

  it("refuses a bad query by name, and more pages than a connection may watch", async () => {
    const one = await player((await serve()).url);
    for (const [field, value] of Object.entries({ game: "chess", phase: "over", limit: 101, cursor: "-1" })) {
      expect((await one.send("watchRooms", { [field]: value })).error.message).to.match(new RegExp(`^${field}: `));
    }
    const answers = await Promise.all(Array.from({ length: 9 }, (_, n) => one.send("watchRooms", { limit: n + 1 })));
    expect(answers.map(({ error }) => error?.code)).to.eql([...Array(8).fill(undefined), "TOO_MANY_LISTS"]);
    expect(await one.code("watchRooms", { limit: 2 })).to.equal("ok");
    await one.must("unwatchRooms", answers[0]);
    expect(await one.code("watchRooms", { limit: 9 })).to.equal("ok");
  });

  it("is watched through the SDK across a reconnect, until the last listener stops", async () => {
    const server = await serve();
    const link = await startProxy([server.port]);
    const [client, host] = [await connect(link.url), await player(server.url)];
    onCleanUp(() => client.close());
    const [brief, lasting]: [number[], number[]] = [[], []];
    const stop = client.watchRooms({}, ({ rooms }) => brief.push(rooms.length));
    client.watchRooms({ limit: 50 }, ({ rooms }) => lasting.push(rooms.length));
    await eventually(() => lasting.length > 0);
    stop();
    await create(host, "duel");
    await eventually(() => lasting.includes(1));
    link.cut();
    for (const count of [2, 3]) {
      await create(host, "duel");
      await eventually(() => lasting.includes(count));
    }
    expect(new Set(brief)).to.eql(new Set([0]));
    const refusal = await new Promise<any>((resolve) => client.watchRooms({ limit: 0 }, () => undefined, resolve));
    expect(refusal.code).to.equal("INVALID");
  });

  describe("in Redis", () => {
    needs("redis");

    it("is read by the page and not by the watcher", async () => {
      const redis = await startRedis();
      const { url } = await serve({ redisUrl: redis.url });
      const watchers = await Promise.all(Array.from({ length: 60 }, () => player(url)));
      const startedAt = performance.now();
      await Promise.all(watchers.map((one) => one.must("watchRooms", { phase: "lobby" })));
      await create(watchers[0]!, "duel");
      await Promise.all(watchers.map((one) => one.heard("roomList")));
      const readings = (await calls(redis, "zrevrangebylex")) / 32;
      expect(readings).to.be.within(2, 10 + (performance.now() - startedAt) / 1000);
    });

    it("has only a few readings under way, however many different pages are asked for", async () => {
      const store = await bareStore({ redisUrl: (await startRedis()).url });
      const list = store.rooms.list.bind(store.rooms);
      let [underWay, most] = [0, 0];
      store.rooms.list = (...query) => {
        most = Math.max(most, ++underWay);
        return list(...query).finally(() => underWay--);
      };
      const lists = new RoomLists({ logs: store.rooms } as any);
      await Promise.allSettled(Array.from({ length: 40 }, (_, cursor) => lists.page({ cursor: `${cursor}` })));
      expect(most).to.equal(4);
    });

    it("takes no write of its own from a move", async () => {
      const redis = await startRedis();
      const { roomId, hero, enemy } = await startDuel((await serve({ redisUrl: redis.url })).url, { health: 1000 });
      const writes = () => Promise.all(["hset", "zadd", "zrem"].map((command) => calls(redis, command)));
      // Who is present is stored a moment after they come.
      await eventually(async () => {
        const [room] = await redis.command("KEYS", `*:room:${roomId}`);
        return (await redis.command("HVALS", room)).some((text: string) => /^\{"players":\[".+",".+"\]/.test(text));
      });
      // The room was due as a lobby, and must not be put off in the middle of the count.
      await redis.command("DEL", ...(await redis.command("KEYS", "*:due")));
      const [hset, zadd, zrem] = await writes();
      await playOn(roomId, [hero, enemy], 20);
      expect(await writes()).to.eql([hset! + 20, zadd, zrem]);
    });
  });
});
