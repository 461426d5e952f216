import { statSync } from "node:fs";
import { expect } from "chai";
import { backUp, backUpFrom } from "#server/core/backup/backup.js";
import { Heartbeats } from "#server/core/backup/heartbeats.js";
import type { Header } from "#server/core/backup/lines.js";
import { restore } from "#server/core/backup/restore.js";
import { settingsFrom } from "#server/platform/settings.js";
import { openEmbeddedReader } from "#server/platform/store/embedded/reader.js";
import { openEmbeddedWriter } from "#server/platform/store/embedded/writer.js";
import { openReader } from "#server/platform/store/open.js";
import type { Store } from "#server/platform/store/store.js";
import { KEEP_ALL, RECORDED_FORMATS, answersAsRecorded, embeddedFixture, redisFixture } from "../formats/fixtures.js";
import { cleansUp } from "../support/clean-up.js";
import { playOn, player } from "../support/player.js";
import { getJson, serve } from "../support/server.js";
import { FAR, bareStore, entry, head, row, step } from "../support/store.js";
import { type Env, embedded, failureOf, inRedis, moved, newFile, settingsOf, storeOf, textOf } from "./steps.js";

const HOUR_MS = 3_600_000;
const ODD_TEXT = 'a "line"\nand \u2028 more 🦇';
const PARTS = [Buffer.from([0, 255, 10, 200]), Buffer.from("page")];

async function fill({ rooms, records, rankings, archive, now }: Store) {
  await records.swap("of-a-later-feature:1", null, ODD_TEXT, null);
  await records.swap("passing", null, "soon gone", HOUR_MS);
  for (let at = 0; at < 3; at++) await rankings.set("duel:settled", `player ${at}`, at - 0.1);
  await archive.put("old", now() - HOUR_MS, PARTS);
  for (const [at, roomId] of ["whole", "trimmed", "compacted"].entries()) {
    await rooms.append(step(0, { roomId, listing: at < 2 ? row(at + 1, `row ${at}`, ["all", roomId]) : null }));
    for (let version = 1; version <= 4; version++) {
      const [snapshot, answers] = version === 3 ? ["third", [0, "1 said"] as [number, string]] : [null, null];
      await rooms.append(step(version, { roomId, snapshot, answers }));
    }
  }
  await rooms.trim("trimmed", { version: 2, head: head(2) }, "opening");
  await rooms.compact("compacted", head(4), "last");
  await rooms.postpone("whole", head(4), 5000, "noted");
}

async function holdsAll({ rooms, records, rankings, archive, now }: Store) {
  expect(await records.get("of-a-later-feature:1")).to.equal(ODD_TEXT);
  expect(await rankings.range("duel:settled", { limit: 9 })).to.eql(
    [0, 1, 2].map((at) => ({ member: `player ${at}`, score: at - 0.1 })),
  );
  expect(await rooms.read("whole", null)).to.eql({ snapshot: "third", entries: [entry(4)], answers: ["1 said"] });
  expect(await rooms.read("compacted", null)).to.eql({ snapshot: "last", entries: [], answers: ["1 said"] });
  expect(await rooms.entries("whole", 0, 9)).to.eql({ first: 0, entries: [0, 1, 2, 3, 4].map(entry) });
  expect(await rooms.entries("trimmed", 0, 9)).to.eql({ first: 2, entries: ["opening", entry(3), entry(4)] });
  expect(await rooms.entries("compacted", 0, 9)).to.equal(null);
  const rows = [2, 1].map((order) => ({ order, summary: `row ${order - 1}`, head: head(4), standing: null }));
  expect(await rooms.list("all", FAR, 9)).to.eql(rows);
  expect(await rooms.list("trimmed", FAR, 9)).to.eql([rows[0]]);
  expect(await rooms.claimDue(4999, FAR, 99)).to.eql([]);
  expect(await rooms.claimDue(5000, FAR, 99)).to.eql([{ roomId: "whole", mark: "noted" }]);
  expect(await rooms.append(step(5, { roomId: "whole" }))).to.equal(true);
  expect(await rooms.append(step(5, { roomId: "whole" }))).to.equal(true);
  await archive.trim(now() - 2 * HOUR_MS, 8);
  expect([await archive.get("old", 0), await archive.get("old", 1)]).to.eql(PARTS);
  await archive.trim(now() - HOUR_MS / 2, 8);
  expect(await archive.get("old", 0)).to.equal(null);
}

describe("what a backup carries", () => {
  cleansUp();
  const redis = inRedis();
  const ways: [string, () => Env, () => Env][] = [
    ["from the embedded store to Redis", embedded, redis],
    ["from Redis to the embedded store", redis, embedded],
  ];

  for (const [way, newSource, newTarget] of ways) {
    it(`takes records, lifetimes, rankings, logs, lists, deadlines and replays ${way}`, async () => {
      const [from, to, again] = [newSource(), newTarget(), newFile()];
      const source = await bareStore(storeOf(from));
      await fill(source);
      await source.close();
      await moved(from, to);
      await backUp(settingsOf(to), again);
      const lines = textOf(again).trim().split("\n");
      const lifetimeOf = (key: string) =>
        lines.map((line) => JSON.parse(line)).find((one) => one.key === key).lifetimeMs;
      expect(lifetimeOf("passing")).to.be.within(HOUR_MS / 2, HOUR_MS);
      expect(lifetimeOf("of-a-later-feature:1")).to.equal(null);
      await holdsAll(await bareStore(storeOf(to)));
    });
  }

  it("loses nothing when a large embedded store is closed and opened again as it goes", async () => {
    const [{ DATA_DIR: folder }, file] = [embedded(), newFile()];
    const writer = openEmbeddedWriter(folder!, -Infinity);
    const keys = Array.from({ length: 120 }, (_, at) => `key ${at}`);
    for (const half of [keys.slice(0, 60), keys.slice(60)]) {
      await Promise.all(half.map((key) => writer.records.swap(key, null, key, null)));
      await Promise.all(half.map((key) => writer.rankings.set("many", key, 1)));
      await writer.freeMemory!();
    }
    await writer.close();
    const source = await bareStore({ dataDir: folder });
    await fill(source);
    await source.close();

    const reader = openEmbeddedReader(folder!, -Infinity);
    await backUpFrom(reader, file).finally(() => reader.close());
    const lines = textOf(file)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines.filter(({ key }) => key?.startsWith("key")).map(({ text }) => text)).to.have.members(keys);
    expect(lines.filter(({ name }) => name === "many").map(({ member }) => member)).to.have.members(keys);
    const to = embedded();
    await restore(settingsOf(to), file);
    await holdsAll(await bareStore(storeOf(to)));
  });

  it("has every round that a tournament counts, and no lease or ledger", async () => {
    const [from, to, file] = [redis(), embedded(), newFile()];
    const source = await bareStore(storeOf(from));
    await source.records.swap("tournament:cup", null, "round 0", null);
    await source.records.swap("lease:tournament cup", null, "held", HOUR_MS);
    await source.ledgers.post("rooms:address:somewhere", "cup", 5, FAR);
    const reader = await openReader(settingsOf(from));
    // The round is paired when the walk has passed its place, and has yet to reach the tournament.
    async function* records(isWanted: (key: string) => boolean) {
      yield* reader.records((key) => isWanted(key) && key !== "tournament:cup");
      await source.records.swap("tournament-round:cup:1", null, "boards", null);
      await source.records.swap("tournament:cup", "round 0", "round 1", null);
      yield* reader.records((key) => isWanted(key) && key === "tournament:cup");
    }
    await backUpFrom({ ...reader, records }, file).finally(() => reader.close());
    await restore(settingsOf(to), file);
    const restored = (await bareStore(storeOf(to))).records;
    expect(await restored.get("tournament:cup")).to.equal("round 1");
    expect(await restored.get("tournament-round:cup:1")).to.equal("boards");
    expect(textOf(file)).not.to.match(/lease:|somewhere/);
  });

  it("keeps a job that was finished or put off during the backup, as it was due at the start", async () => {
    const [from, to, file] = [redis(), embedded(), newFile()];
    const { rankings } = await bareStore(storeOf(from));
    const set = (jobs: object) => Promise.all(Object.entries(jobs).map(([id, due]) => rankings.set("jobs", id, due)));
    await set({ finished: 1, "put off": 2, hastened: 9 });
    const reader = await openReader(settingsOf(from));
    async function* records(isWanted: (key: string) => boolean) {
      yield* reader.records(isWanted);
      await set({ finished: null, "put off": 8, hastened: 3, added: 4 });
    }
    await backUpFrom({ ...reader, records }, file).finally(() => reader.close());
    await restore(settingsOf(to), file);
    const jobs = await (await bareStore(storeOf(to))).rankings.range("jobs", { limit: 9 });
    expect(jobs).to.eql(["finished", "put off", "hastened", "added"].map((member, at) => ({ member, score: at + 1 })));
  });

  it("keeps which games were served, and which an outage hit, when a cluster's heartbeats become one", async () => {
    const heartbeats = new Heartbeats({ partitions: ["{0}", "{1}"], startedAt: 100 } as Header);
    const ofDuel = { from: 10, to: 30, game: "duel" };
    const beats = [
      { at: 90, outages: [ofDuel, { from: 20, to: 40 }], games: { duel: { 1: 90 } } },
      { at: 95, outages: [ofDuel, { from: 35, to: 50 }], games: { duel: { 1: 95 }, guess: { 2: 60 } } },
    ];
    beats.forEach((value, at) => heartbeats.take(`heartbeat:{${at}}`, JSON.stringify({ value })));
    const { records } = await bareStore(storeOf(embedded()));
    await heartbeats.writeTo(records, ["servers", "{1}"]);
    const read = async (id: string) => JSON.parse((await records.get(`heartbeat:${id}`))!).value;
    const games = { duel: { 1: 90 }, guess: { 2: 60 } };
    expect(await read("servers")).to.eql({ at: 90, outages: [ofDuel, { from: 20, to: 50 }], games });
    expect(await read("{1}")).to.eql(beats[1]);
  });

  it("does not age a replay while it is in the file", async () => {
    const [from, to, file] = [embedded(), embedded(), newFile()];
    const source = await bareStore(storeOf(from));
    const lastYear = source.now() - 365 * 24 * HOUR_MS;
    await source.archive.put("old", lastYear - HOUR_MS, PARTS);
    await source.close();
    const reader = await openReader(settingsOf(from));
    await backUpFrom({ ...reader, now: () => lastYear }, file).finally(() => reader.close());
    await restore(settingsOf(to), file);
    const { archive, now } = await bareStore(storeOf(to));
    await archive.trim(now() - 2 * HOUR_MS, Infinity);
    expect(await archive.get("old", 0)).to.eql(PARTS[0]);
  });

  it("takes accounts along, with no token, password or recovery code in the clear", async () => {
    const [from, to] = [redis(), embedded()];
    const { url } = await serve(storeOf(from));
    const [guest, member] = [await player(url), await player(url)];
    const login = { username: "Morwenna", password: "a lantern in the fog" };
    const { recoveryCode } = await member.must("register", login);
    const device = await player(url, login);
    const file = await moved(from, to);

    const text = textOf(file);
    expect(text).to.include(guest.playerId).and.include(login.username);
    const secrets = [guest.token, member.token, device.token, login.password, recoveryCode];
    for (const secret of [...secrets, recoveryCode.replace(/\W/g, "")]) expect(text).not.to.include(secret);
    expect(statSync(file).mode & 0o777).to.equal(0o600);
    const restored = await serve(storeOf(to));
    expect((await player(restored.url, login)).playerId).to.equal(member.playerId);
    expect((await player(restored.url, { token: guest.token })).playerId).to.equal(guest.playerId);
  });

  for (const format of RECORDED_FORMATS) {
    for (const [kind, fixture, newTarget] of [
      ["folder", embeddedFixture, redis],
      ["Redis", redisFixture, embedded],
    ] as const) {
      if (format === "1") {
        it(`refuses a ${kind} of format 1, and says what to do`, async () => {
          const failure = await failureOf(backUp(settingsFrom((await fixture(format)).options), newFile()));
          expect(failure).to.include("start the server on it once").and.not.include("\n");
        });
        continue;
      }
      it(`moves a ${kind} of format ${format} to the other store, and leaves its format as it is`, async () => {
        const { options, recorded } = await fixture(format);
        const from: Env = "dataDir" in options ? { DATA_DIR: options.dataDir } : { REDIS_URL: options.redisUrl };
        const to = newTarget();
        await moved(from, to);
        for (const env of [from, to]) {
          const store = await openReader(settingsOf(env));
          expect(await store.record("format").finally(() => store.close())).to.equal(`${parseInt(format)}`);
        }

        const { url } = await serve({ ...storeOf(to), ...KEEP_ALL });
        await answersAsRecorded(url, recorded);
        const listed = (await getJson(`${url}/api/rooms?phase=playing`)).body.rooms.map(({ roomId }: any) => roomId);
        expect(listed).to.have.members(recorded.live);
        const players = await Promise.all(recorded.players.map(({ token }: any) => player(url, { token })));
        for (const roomId of recorded.live) {
          const { version } = await players[0].must("joinRoom", { roomId, as: "spectator" });
          const again = await players[0].send("ready", { roomId, commandId: `ready ${roomId}` });
          expect(again).to.eql({ ok: true, version: 3 });
          await playOn(roomId, players, 1);
          await players[0].sees(roomId, (_: unknown, now: number) => now > version);
        }
      });
    }
  }
});
