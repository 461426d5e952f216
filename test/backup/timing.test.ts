import { expect } from "chai";
import { backUpFrom } from "#server/core/backup/backup.js";
import { restore } from "#server/core/backup/restore.js";
import { DAY_MS } from "#server/platform/clock.js";
import type { StoreReader } from "#server/platform/store/contents.js";
import { openReader } from "#server/platform/store/open.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { type TestPlayer, playOn, player } from "../support/player.js";
import { needs } from "../support/programs.js";
import { duelBetween, leaderboard, profileOf } from "../support/rated.js";
import { DUSKHALL, eventually, getJson, serve, spawnServer } from "../support/server.js";
import { startCluster } from "../support/topologies.js";
import { type Env, SKEWED, embedded, inRedis, newFile, settingsOf, storeOf, succeeds, textOf } from "./steps.js";

describe("a rated match that ends during a backup of Redis", () => {
  cleansUp();
  const redis = inRedis();

  /** `meddle` gives the reader, with the match's end put in at one point of its work. The hero wins. */
  async function restoredAfter(
    meddle: (reader: StoreReader, end: () => Promise<void>, loserId: string) => object,
    isRemoved = false,
  ) {
    const [from, to, file] = [redis(), embedded(), newFile()];
    const { url } = await serve({ ...storeOf(from), finishedRoomSeconds: isRemoved ? 0.01 : 600 });
    const [hero, enemy] = [await player(url), await player(url)];
    const roomId = await duelBetween([hero, enemy], { rated: true, turnSeconds: 600 });
    await playOn(roomId, [hero, enemy], 2);
    const reader = await openReader(settingsOf(from));
    onCleanUp(() => reader.close());
    let ending: Promise<void> | undefined;
    const finish = async () => {
      await enemy.must("resign", { roomId });
      await eventually(async () => {
        const mark = (await reader.marks()).get(roomId);
        return isRemoved ? mark === undefined : mark === "recorded" || mark === "archived";
      });
    };
    await backUpFrom({ ...reader, ...meddle(reader, () => (ending ??= finish()), enemy.playerId) }, file);
    await restore(settingsOf(to), file);
    return { url: (await serve(storeOf(to))).url, sourceUrl: url, file, roomId, hero, enemy };
  }

  const before = (name: "ranks" | "replays") => (reader: StoreReader, end: () => Promise<void>) => ({
    async *[name](only?: string) {
      if (!only) await end();
      yield* reader[name](only);
    },
  });

  /** The winner's records are read before the end, and the loser's after it. */
  const amongRecords = (reader: StoreReader, end: () => Promise<void>, loserId: string) => ({
    async *records(isWanted: (key: string) => boolean) {
      yield* reader.records((key) => isWanted(key) && !key.endsWith(loserId));
      await end();
      yield* reader.records((key) => isWanted(key) && key.endsWith(loserId));
    },
  });

  async function ratingsAt(url: string, players: TestPlayer[]) {
    const profiles = () => Promise.all(players.map((one) => profileOf(url, one)));
    await eventually(async () => (await profiles()).every(({ matches }) => matches.length > 0));
    expect(await leaderboard(url)).to.have.length(2);
    return (await profiles()).map(({ ratings: { duel }, matches }) => {
      expect([duel.games, matches.length]).to.eql([1, 1]);
      return duel.rating;
    });
  }

  for (const [when, meddle, isRemoved] of [
    ["between one player's records and the other's", amongRecords, false],
    ["between those, and its room is removed at once", amongRecords, true],
    ["after the records", before("ranks"), false],
    ["after the records, and its room is removed before the rooms are read", before("ranks"), true],
  ] as const) {
    it(`is rated once, as it was, if it ends ${when}`, async () => {
      const { url, sourceUrl, roomId, hero, enemy } = await restoredAfter(meddle, isRemoved);
      expect(await ratingsAt(url, [hero, enemy])).to.eql(await ratingsAt(sourceUrl, [hero, enemy]));
      const replays = [url, sourceUrl].map((at) => getJson(`${at}/api/rooms/${roomId}/replay`));
      expect(await replays[0])
        .to.include({ status: 200 })
        .and.eql(await replays[1]);
    });
  }

  it("goes on if it ends after its room was read, and the new ending is the one that counts", async () => {
    const { url, file, roomId, hero, enemy } = await restoredAfter(before("replays"), true);
    const back = await player(url, { token: hero.token });
    expect((await back.must("joinRoom", { roomId, as: "hero" })).state.phase).to.equal("playing");
    await back.must("resign", { roomId });
    const [heros, enemys] = await ratingsAt(url, [hero, enemy]);
    expect(enemys).to.be.above(heros);
    expect(textOf(file)).not.to.include('"type":"replay"');
  });
});

describe("the time between a backup and its restore", () => {
  cleansUp();
  needs("redis");
  const TURN_SECONDS = 600;
  const startOn = (env: Env) => spawnServer(env, [...SKEWED, ...DUSKHALL, "serve"]);

  it("forfeits and expires nobody, into a cluster and out of it again", async () => {
    // Longer than a guest or a replay is kept. The cluster has the true time.
    const past = { ...embedded(), CLOCK_SKEW_MS: `${-40 * DAY_MS}` };
    const cluster = { ...(await startCluster()).env, CLOCK_SKEW_MS: "0" };
    const future = { ...embedded(), CLOCK_SKEW_MS: `${40 * DAY_MS}` };
    let server = await startOn(past);
    const [hero, enemy, guest] = await Promise.all([1, 2, 3].map(() => player(server.url)));
    const pair = [hero!, enemy!];
    const over = await duelBetween(pair);
    await playOn(over, pair, 2);
    await enemy!.must("resign", { roomId: over });
    const matches: string[] = [];
    for (let made = 0; made < 6; made++) matches.push(await duelBetween(pair, { turnSeconds: TURN_SECONDS }));
    const idle = await duelBetween(pair, { turnSeconds: 0 });
    const { roomId: lobby } = await guest!.must("createRoom", { game: "duel" });
    await eventually(async () => {
      const reader = await openReader(settingsOf(past));
      return (await reader.marks().finally(() => reader.close())).get(over) === "archived";
    });

    for (const [from, to] of [
      [past, cluster],
      [cluster, future],
    ] as const) {
      const file = newFile();
      await succeeds(from, "backup", file);
      await server.kill();
      await succeeds(to, "restore", file);
      server = await startOn(to);
      const back = await player(server.url, { token: guest!.token });
      expect(back.playerId).to.equal(guest!.playerId);
      const now = Date.now() + Number(to.CLOCK_SKEW_MS);
      for (const roomId of matches) {
        await back.must("joinRoom", { roomId, as: "spectator" });
        const { phase, turn } = await back.sees(roomId, (state) => !state.turn || state.turn.deadline > now);
        expect([phase, turn.number]).to.eql(["playing", hero!.state(roomId).turn.number]);
        expect(turn.deadline - now).to.be.within(TURN_SECONDS * 500, TURN_SECONDS * 1500);
      }
      for (const roomId of [idle, lobby]) await back.must("joinRoom", { roomId, as: "spectator" });
      expect((await getJson(`${server.url}/api/rooms?phase=playing`)).body.rooms).to.have.length(7);
      expect((await getJson(`${server.url}/api/rooms/${over}/replay`)).status).to.equal(200);
    }
  });
});
