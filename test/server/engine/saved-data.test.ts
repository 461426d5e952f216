import { expect } from "chai";
import { embedded, inRedis, newFile, settingsOf, storeOf } from "../../backup/steps.js";
import { cleansUp, onCleanUp } from "../../support/clean-up.js";
import { moveClock } from "../../support/clock.js";
import { serveInside } from "../../support/inside.js";
import { fixtureGame } from "../../support/outside-site.js";
import { type TestPlayer, insist, player, startMatch } from "../../support/player.js";
import { DUSKHALL, eventually, getJson, onEachStore, serve, spawnServer } from "../../support/server.js";
import { seatOf } from "#shared/engine/protocol/state.js";
import { backUpFrom } from "#server/core/backup/backup.js";
import { restore } from "#server/core/backup/restore.js";
import { openReader } from "#server/platform/store/open.js";
import { StoreUnavailable } from "#server/platform/store/store.js";
import { haltAt } from "#server/core/scheduler/task.js";

const games = [fixtureGame("vault.js")];
const TWO = ["thief", "thief"];
const bearer = ({ token }: TestPlayer) => ({ authorization: `Bearer ${token}` });
const coinsOf = (url: string, players: TestPlayer[]) =>
  Promise.all(players.map(async (one) => (await getJson(`${url}/api/me/saved/vault`, bearer(one))).body.saved.coins));

/** The first has taken a coin from the second. */
async function afterATheft(url: string, options = {}) {
  const { roomId, players } = await startMatch(url, "vault", TWO, options);
  await players[0]!.must("steal", { roomId, from: "thief2" });
  return { roomId, players, ada: players[0]!, bram: players[1]! };
}

describe("saved data", () => {
  cleansUp();

  onEachStore((newStore) => {
    it("is kept once through a kill, as its player leaves and as the match ends", async () => {
      const [{ env }, command] = [newStore(), [process.execPath, ...DUSKHALL, "serve", "--game", games[0]!]];
      const first = await spawnServer(env, command);
      const { roomId, players, bram } = await afterATheft(first.url);
      const cleo = await player(first.url);
      expect(await cleo.must("joinRoom", { roomId, as: "thief" })).to.include({ seatId: "thief3" });
      const left = await bram.must("leaveSeat", { roomId, commandId: "bye" });
      await first.kill();

      const { url } = await spawnServer(env, command);
      const [ada, bramAgain] = (await Promise.all(players.map(({ token }) => player(url, { token })))) as [
        TestPlayer,
        TestPlayer,
      ];
      expect(await insist(bramAgain, "leaveSeat", { roomId, commandId: "bye" })).to.eql(left);
      expect(await coinsOf(url, [ada, bramAgain, cleo])).to.eql([100, 99, 100]);
      await ada.must("open", { roomId, password: "sesame" });
      expect(await coinsOf(url, [ada, bramAgain, cleo])).to.eql([101, 99, 100]);
    });
  });

  it("sits at one table at a time, also when two tabs race", async () => {
    const { url } = await serve({ games });
    const tables = await Promise.all([0, 1].map(() => startMatch(url, "vault", TWO)));
    const cleo = await player(url);
    const tabs = [cleo, await player(url, { token: cleo.token })];
    const codes = await Promise.all(
      tabs.map((tab, at) => tab.code("joinRoom", { roomId: tables[at]!.roomId, as: "thief" })),
    );
    expect(codes).to.have.members(["ok", "ALREADY_PLAYING"]);
    expect(await cleo.code("quickMatch", { game: "vault" })).to.equal("ALREADY_PLAYING");
    const [held, other] = [tables[codes.indexOf("ok")]!.roomId, tables[codes.indexOf("ALREADY_PLAYING")]!.roomId];
    await cleo.must("steal", { roomId: held, from: "thief1" });
    await cleo.must("leaveSeat", { roomId: held });
    await cleo.must("joinRoom", { roomId: other, as: "thief" });
    await cleo.must("leaveSeat", { roomId: other });
    expect(await coinsOf(url, [cleo])).to.eql([101]);
  });

  it("is free again after a refusal, a lobby that was left, and a loan that never arrived", async () => {
    const { url, core } = await serveInside({ games });
    const { roomId } = await startMatch(url, "vault", TWO);
    const guard = await player(url, { name: "Guard" });
    expect(await guard.code("joinRoom", { roomId, as: "thief" })).to.equal("NO_GUARDS");
    const lobbies = [
      (await guard.must("createRoom", { game: "vault" })).roomId,
      (await guard.must("createRoom", { game: "vault" })).roomId,
    ];
    await guard.must("joinRoom", { roomId: lobbies[0], as: "thief" });
    expect(await guard.code("joinRoom", { roomId: lobbies[1], as: "thief" })).to.equal("ALREADY_PLAYING");
    await guard.must("leaveSeat", { roomId: lobbies[0] });

    // The store holds this append back, as it would one from a process that has stalled.
    const { append } = core.logs;
    let held: any;
    core.logs.append = async (entry) => (
      (held = entry),
      (core.logs.append = append),
      Promise.reject(new Error("Lost."))
    );
    expect(await guard.code("joinRoom", { roomId: lobbies[0], as: "thief" })).to.equal("INTERNAL");
    await guard.must("joinRoom", { roomId: lobbies[1], as: "thief" });
    expect(await core.logs.append(held)).to.equal(false);
  });

  it("stays with the table while a leaver's record cannot be written", async () => {
    const { url, core } = await serveInside({ games });
    const { roomId, bram } = await afterATheft(url);
    await (await player(url)).must("joinRoom", { roomId, as: "thief" });
    const { records } = core.store;
    const { swap } = records;
    records.swap = (key, ...rest) =>
      key.startsWith("saved:") ? Promise.reject(new StoreUnavailable("Not now")) : swap.call(records, key, ...rest);
    await bram.must("leaveSeat", { roomId });
    records.swap = swap;
    await bram.must("joinRoom", { roomId: (await bram.must("createRoom", { game: "vault" })).roomId, as: "thief" });
    expect(await coinsOf(url, [bram])).to.eql([99]);
  });

  it("is brought with ready by someone whom the server has seated", async () => {
    const { url } = await serve({ games });
    const { roomId, ada } = await afterATheft(url);
    const cleo = await player(url);
    const { challengeId } = await cleo.must("challengePlayer", { playerId: ada.playerId, game: "vault" });
    const next = (await ada.must("acceptChallenge", { challengeId })).roomId;
    expect(await ada.code("ready", { roomId: next })).to.equal("ALREADY_PLAYING");
    await ada.must("leaveSeat", { roomId });
    for (const one of [ada, cleo]) await one.must("joinRoom", { roomId: next, as: "spectator" });
    for (const one of [ada, cleo]) await one.must("ready", { roomId: next });
    await ada.must("open", { roomId: next, password: "sesame" });
    expect(await coinsOf(url, [ada, cleo])).to.eql([101, 100]);
  });

  it("goes back as it came from a match that is called off", async () => {
    const { url } = await serve({ games });
    const { roomId, players, bram } = await afterATheft(url);
    await bram.must("abortMatch", { roomId });
    expect(await coinsOf(url, players)).to.eql([100, 100]);
  });

  it("is untouched by a tournament's match that goes on without someone who did not come", async () => {
    const { url, core } = await serveInside({ games: [fixtureGame("lingering-vault.js")] });
    const [ada, bram] = [await player(url), await player(url)];
    const { tournamentId } = await ada.must("createTournament", { game: "vault", format: "swiss" });
    for (const one of [ada, bram]) await one.must("joinTournament", { tournamentId });
    await ada.must("startTournament", { tournamentId });
    const roomId = await eventually(
      async () => (await getJson(`${url}/api/tournaments/${tournamentId}`)).body.rounds[0]?.[0].roomId,
    );
    await ada.must("ready", { roomId });
    await bram.must("leaveSeat", { roomId });
    const from = seatOf((await core.rooms.current(roomId))!.record.state, bram.playerId);
    await ada.must("steal", { roomId, from });
    await ada.must("open", { roomId, password: "sesame" });
    expect(await coinsOf(url, [ada, bram])).to.eql([100, 100]);
    await ada.must("joinRoom", { roomId: (await ada.must("createRoom", { game: "vault" })).roomId, as: "thief" });
  });

  it("stays whole when someone at the table is erased whose name is in it", async () => {
    const { url, core } = await serveInside({ games });
    const { roomId, ada } = await afterATheft(url);
    await ada.must("scribble", { roomId, length: 1, text: "Red Dragon" });
    const cleo = await player(url, { name: "Red Dragon" });
    await cleo.must("joinRoom", { roomId, as: "thief" });
    await cleo.must("deleteAccount", {});
    await eventually(async () => !(await core.rooms.current(roomId))!.record.state.seats.thief3);
    await ada.must("leaveSeat", { roomId });
    expect((await getJson(`${url}/api/me/saved/vault`, bearer(ada))).body.saved.note).to.equal("Red Dragon");
  });

  it("can leave a paused match, and is cashed out of one that is abandoned or closed", async () => {
    const { url, core } = await serveInside({ games });
    const [paused, abandoned, closed] = [await afterATheft(url), await afterATheft(url), await afterATheft(url)];
    await core.rooms.get(paused.roomId).commit({ type: "pause", reason: "fault", outages: [] }, null);
    await paused.ada.must("leaveSeat", { roomId: paused.roomId });
    const room = core.rooms.get(abandoned.roomId);
    await haltAt(room, room.stored!, "abandoned");
    await core.scheduler.close(closed.roomId);
    expect(await coinsOf(url, [paused.ada, ...abandoned.players, ...closed.players])).to.eql([101, 101, 99, 101, 99]);
  });

  it("is kept as it stands if the game fails to cash it out", async () => {
    const { url, core } = await serveInside({ games });
    const { roomId, players } = await afterATheft(url, { fault: "leave" });
    expect(await core.scheduler.close(roomId)).to.eql({ ok: true });
    expect(await coinsOf(url, players)).to.eql([90, 90]);
  });

  describe("on Redis", () => {
    const redis = inRedis();

    it("is cashed out by a process that has the game, and not left behind by one that lacks it", async () => {
      const store = storeOf(redis());
      const { url, core } = await serveInside({ ...store, games });
      const lacking = (await serveInside(store)).core;
      const { roomId, players } = await afterATheft(url);
      await Promise.all(core.heartbeat.beatAll());
      expect(await lacking.scheduler.close(roomId)).to.include({ code: "UNAVAILABLE" });
      await core.rooms.get(roomId).commit({ type: "pause", reason: "fault", outages: [] }, null);
      expect(await lacking.scheduler.pauses.end(lacking.rooms.get(roomId))).to.include({ code: "UNAVAILABLE" });
      expect(await core.scheduler.close(roomId)).to.eql({ ok: true });
      expect(await coinsOf(url, players)).to.eql([101, 99]);
    });

    it("is in a backup although it goes back to its players after their records were read", async () => {
      const [from, to, file] = [redis(), embedded(), newFile()];
      const { url, core } = await serveInside({ ...storeOf(from), games });
      const [left, closed] = [await afterATheft(url), await afterATheft(url)];
      await left.ada.must("steal", { roomId: left.roomId, from: "thief2" });
      const reader = await openReader(settingsOf(from));
      onCleanUp(() => reader.close());
      async function* rooms() {
        await left.ada.must("leaveSeat", { roomId: left.roomId });
        await core.scheduler.close(closed.roomId);
        yield* reader.rooms();
        await left.bram.must("leaveSeat", { roomId: left.roomId });
      }
      await backUpFrom({ ...reader, rooms }, file);
      await restore(settingsOf(to), file);

      const restored = await serve({ ...storeOf(to), games });
      const bram = await player(restored.url, { token: left.bram.token });
      await bram.must("scribble", { roomId: left.roomId, length: 1 });
      await bram.must("leaveSeat", { roomId: left.roomId });
      expect(await coinsOf(restored.url, [...left.players, ...closed.players])).to.eql([102, 98, 101, 99]);
      expect((await getJson(`${restored.url}/api/me/saved/vault`, bearer(bram))).body.saved.note).to.equal("x");
    });
  });

  it("is downloaded and erased with its player, and is in no replay", async () => {
    const { url, core } = await serveInside({ games });
    const { roomId, ada, bram } = await afterATheft(url);
    await bram.must("scribble", { roomId, length: 40 });
    await ada.must("leaveSeat", { roomId });
    expect(await core.players.downloads.get("saved")!(ada.playerId)).to.eql({ vault: { coins: 101, note: "" } });
    for (const one of [ada, bram]) await one.must("deleteAccount", {});
    moveClock(6000);
    const archived = await eventually(() => core.replays.finalRoom(roomId));
    expect(JSON.stringify(archived)).not.to.include("xxxx");
    for (const { playerId } of [ada, bram]) expect(await core.store.records.get(`saved:${playerId}`)).to.equal(null);
    expect(JSON.stringify((await getJson(`${url}/api/rooms/${roomId}/replay`)).body)).not.to.match(/thief [01]/);
    expect((await getJson(`${url}/api/me/saved/duel`, bearer(await player(url)))).status).to.equal(404);
  });
});
