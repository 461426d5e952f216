import { expect } from "chai";
import { Activity } from "#server/platform/activity.js";
import { settingsFrom } from "#server/platform/settings.js";
import { openRedisStore } from "#server/platform/store/redis/store.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { needs } from "../support/programs.js";
import { startRedis } from "../support/redis.js";
import { entry, step } from "../support/store.js";

describe("a room's log in Redis", () => {
  cleansUp();
  needs("redis");
  const LAST = 83;
  const entries = Array.from({ length: LAST + 1 }, (_, version) => entry(version));

  /** The test runs the store's loops itself. */
  async function open() {
    const redis = await startRedis();
    const activity = new Activity();
    const loops: (() => unknown)[] = [];
    activity.every = (_ms, task) => (loops.push(task), { runWithin: () => undefined });
    const nothing = async () => undefined;
    const store = await openRedisStore(settingsFrom({ redisUrl: redis.url }), nothing, nothing, activity);
    onCleanUp(() => store.close());
    for (let version = 0; version <= LAST; version++)
      await store.rooms.append(step(version, version === 80 ? { snapshot: "at 80" } : {}));
    const [key] = await redis.command("KEYS", "*:room:room");
    const fields = async () => (await redis.command("HKEYS", key)).map(Number).filter(Number.isInteger);
    const sweep = async (times: number) => {
      while (times-- > 0) await Promise.all(loops.map((task) => task()));
    };
    return { rooms: store.rooms, fields, sweep };
  }

  it("is packed only once it has gone quiet, and then reads as it did", async () => {
    const { rooms, fields, sweep } = await open();
    await sweep(2);
    await rooms.append(step(LAST));
    await sweep(2);
    expect(await fields()).to.have.length(LAST + 1);
    await sweep(1);
    expect(await fields()).to.have.members([0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 81, 82, 83]);
    for (let from = 0; from <= LAST; from++) {
      expect((await rooms.entries("room", from, 10))!.entries).to.eql(entries.slice(from, from + 10));
      expect(await rooms.read("room", step(from))).to.deep.include({ entries: entries.slice(from + 1) });
      const rival = step(from, { head: "h", entry: "h entry" });
      expect([await rooms.append(step(from)), await rooms.append(rival)]).to.eql([true, false]);
    }
  });

  it("is packed again after more moves, and brings back nothing that was trimmed", async () => {
    const { rooms, fields, sweep } = await open();
    await rooms.trim("room", step(66), "opening");
    await sweep(3);
    expect(await fields()).to.have.members([0, 66, 67, 68, 69, 70, 71, 72, 80, 81, 82, 83]);
    for (let version = LAST + 1; version <= 88; version++) await rooms.append(step(version));
    await sweep(3);
    expect(await fields()).to.have.members([0, 66, 67, 68, 69, 70, 71, 72, 80, 88]);
    expect((await rooms.entries("room", 79, 10))!.entries).to.eql(
      Array.from({ length: 10 }, (_, at) => entry(79 + at)),
    );
  });
});
