import { setTimeout as delay } from "node:timers/promises";
import { expect } from "chai";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { player, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { startRedis } from "../../support/redis.js";
import { eventually, getJson, onEachStore } from "../../support/server.js";
import { roomOf } from "../budgets/steps.js";
import { admin } from "../moderation/steps.js";
import { arrive, gather } from "../tournaments/steps.js";
import { comeBack, deploy, logged, startBrittle, stateWhen } from "./steps.js";

const isPaused = ({ paused }: any) => paused;

describe("a game that is not served", () => {
  cleansUp();

  onEachStore((newStore) => {
    it("is named at the start, and its matches wait and then carry on", async () => {
      const env = { ...newStore().env, READY_SECONDS: "1.5", MATCH_IDLE_SECONDS: "3" };
      const before = await deploy(env);
      const tournament = await gather(before.url, ["Ada", "Bob"], { game: "brittle", options: { turnSeconds: 60 } });
      const [unclocked, rated] = [
        await startBrittle(before.url),
        await startBrittle(before.url, { turnSeconds: 3, rated: true }),
      ];
      await tournament.start();
      const board = await arrive(tournament.entrants[0]!);
      const answer = await rated.first.must("step", { roomId: rated.roomId, commandId: "once" });
      await before.kill();

      const without = await deploy({ ...env, GAMES: "duel" });
      expect((await logged(without.lines, "is not served")).msg)
        .to.contain('"brittle"')
        .and.contain("3 unfinished rooms")
        .and.contain(rated.roomId);
      for (const roomId of [rated.roomId, unclocked.roomId, board]) {
        expect((await stateWhen(without.url, roomId, isPaused)).paused.reason).to.equal("unserved");
      }
      const waiting = await comeBack(without.url, rated.first, rated.roomId);
      expect(await waiting.code("step", { roomId: rated.roomId })).to.equal("PAUSED");
      expect(await waiting.send("step", { roomId: rated.roomId, commandId: "once" })).to.eql(answer);
      expect((await admin(without.url, `POST /rooms/${rated.roomId}/resume`)).error.message).to.contain(
        "No server has",
      );
      // For longer than any of their clocks.
      const timed = await startDuel(without.url, { turnSeconds: 3 });
      await timed.hero.sees(timed.roomId, ({ seats }) => seats.hero1.missed);
      await without.kill();

      const { url } = await deploy(env);
      for (const [{ roomId }, mover] of [
        [rated, rated.second],
        [unclocked, unclocked.first],
      ] as const) {
        await stateWhen(url, roomId, ({ paused }) => !paused);
        await (await comeBack(url, mover, roomId)).must("step", { roomId });
      }
      expect((await roomOf(url, rated.roomId)).state).to.deep.nested.include({
        rated: true,
        "seats.player2.missed": 0,
      });
      await stateWhen(url, board, ({ paused }) => !paused);
      for (const { token } of tournament.entrants)
        await (await player(url, { token })).must("ready", { roomId: board });
      expect((await roomOf(url, board)).state.phase).to.equal("playing");
    });
  });

  it("in the version that stored a match pauses it too, and it ends unrated after PAUSED_DAYS", async () => {
    const DATA_DIR = tempFolder();
    const later = await deploy({ DATA_DIR, VERSION: "2" });
    const { roomId } = await startBrittle(later.url, { turnSeconds: 600, rated: true });
    await later.kill();
    const { url } = await deploy({ DATA_DIR, PAUSED_DAYS: `${1 / 86_400}` });
    const { result, rated } = await stateWhen(url, roomId, (state) => state.result);
    expect([result, rated]).to.eql([{ winner: null, reason: "unserved", winners: [] }, false]);
  });

  describe("by one process of two", () => {
    needs("redis");

    it("pauses nothing until the other has gone", async () => {
      const REDIS_URL = (await startRedis()).url;
      const [having, lacking] = await Promise.all([deploy({ REDIS_URL }), deploy({ REDIS_URL, GAMES: "duel" })]);
      const { roomId, first } = await startBrittle(having.url, { bellMs: 500, turnSeconds: 600 });
      const slow = await startBrittle(having.url, { turnSeconds: 604_800 });
      expect((await first.sees(roomId, ({ board, paused }) => board.bells > 8 || paused)).paused).to.equal(undefined);
      await having.kill();
      for (const id of [roomId, slow.roomId]) await stateWhen(lacking.url, id, isPaused);
    });
  });
});

describe("a match with no clock", () => {
  cleansUp();

  it("lasts while someone has it open or keeps opening it, and is then abandoned, with its replay and in histories", async () => {
    const { url } = await deploy({ MATCH_IDLE_SECONDS: "2", FINISHED_ROOM_SECONDS: "0.1" });
    const [open, visited] = [await startDuel(url), await startDuel(url)];
    for (const { socket } of [visited.hero, visited.enemy]) socket.disconnect();
    const visitor = await player(url);
    for (const round of [1, 2]) {
      const { roomId, hero, enemy } = await startDuel(url);
      for (const { socket } of [hero, enemy]) socket.disconnect();
      const history = await eventually(async () => {
        await visitor.must("joinRoom", { roomId: visited.roomId, as: "spectator" });
        await visitor.must("leaveRoom", { roomId: visited.roomId });
        await delay(300);
        return (await getJson(`${url}/api/players/${hero.playerId}`)).body.matches[0];
      });
      expect(history, `round ${round}`).to.deep.include({
        roomId,
        result: { winner: null, reason: "abandoned", winners: [] },
      });
      expect((await getJson(`${url}/api/rooms/${roomId}/replay`)).body.diffs).to.have.length(5);
    }
    for (const { roomId } of [open, visited]) expect((await roomOf(url, roomId)).state.phase).to.equal("playing");
  });
});
