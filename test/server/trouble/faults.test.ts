import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { playOn, player, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { startRedis } from "../../support/redis.js";
import { ROOT, eventually, getJson, onEachStore } from "../../support/server.js";
import { roomOf } from "../budgets/steps.js";
import { admin } from "../moderation/steps.js";
import { arrive, gather, isOver } from "../tournaments/steps.js";
import { BRITTLE, comeBack, deploy, logged, startBrittle, stateWhen } from "./steps.js";

const HANGING_LINE =
  readFileSync(BRITTLE, "utf8")
    .split("\n")
    .findIndex((line) => line.includes("that hangs")) + 1;
const isPaused = ({ paused }: any) => paused;

describe("a game that fails", () => {
  cleansUp();

  onEachStore((newStore) => {
    it("pauses its matches, which carry on with their time when the deploy is rolled back", async () => {
      const { env } = newStore();
      const bad = await deploy({ ...env, BREAK: "timer throws" });
      const options = { bellMs: 300, turnSeconds: 60 };
      const matches = await Promise.all(
        [true, false].map((isPrivate) => startBrittle(bad.url, { ...options, private: isPrivate })),
      );
      const { roomId, first } = matches[0]!;
      const { phase, paused, turn } = await first.sees(roomId, isPaused);
      expect([phase, paused.reason]).to.eql(["playing", "fault"]);
      expect(await first.code("step", { roomId })).to.equal("PAUSED");
      expect((await first.must("legalActions", { roomId })).actions).to.eql([]);
      expect((await first.must("watchMyRooms", {})).rooms[0]).to.deep.include({
        paused,
        isMyTurn: false,
        deadline: null,
      });
      expect(await logged(bad.lines, `roomId ${roomId}`)).to.include({
        game: "brittle",
        roomId,
        action: "fire",
        version: 4,
      });

      await stateWhen(bad.url, matches[1]!.roomId, isPaused);
      expect((await admin(bad.url, "GET /overview")).paused).to.eql({ fault: 2, unserved: 0, limit: 0 });
      expect((await admin(bad.url, "GET /rooms?paused=fault")).rooms).to.have.length(2);
      expect((await getJson(`${bad.url}/api/rooms`)).body.rooms.map((row: any) => row.paused.reason)).to.eql(["fault"]);
      expect(await (await fetch(`${bad.url}/metrics`)).text()).to.contain('duskhall_rooms_paused{reason="fault"} 2');
      await bad.kill();

      const { url } = await deploy(env);
      for (const match of matches) await stateWhen(url, match.roomId, ({ board }) => board.bells > 0);
      const { diffs } = (await getJson(`${url}/api/rooms/${roomId}/replay`)).body;
      const resumed = diffs.find(({ events }: any) => events[0]?.type === "resumed");
      const deadline = resumed.patch.find(({ path }: any) => path === "/turn/deadline").value;
      expect(deadline).to.be.above(turn.deadline + 2000);
      await (await comeBack(url, first, roomId)).must("step", { roomId });
      expect((await admin(url, "GET /overview")).paused.fault).to.equal(0);
    });
  });

  it("answers an action with INTERNAL and logs where, and pauses only when no move could beat the clock", async () => {
    const DATA_DIR = tempFolder();
    const good = await deploy({ DATA_DIR });
    const { roomId, first, second } = await startBrittle(good.url, { turnSeconds: 2 });
    const answer = await first.must("step", { roomId, commandId: "once" });
    await good.kill();

    const bad = await deploy({ DATA_DIR, BREAK: "action throws" });
    const [one, other] = [await comeBack(bad.url, first, roomId), await comeBack(bad.url, second, roomId)];
    expect(await other.code("step", { roomId })).to.equal("INTERNAL");
    expect(await one.send("step", { roomId, commandId: "once" })).to.eql(answer);
    const line = await logged(bad.lines, "action step");
    expect(line).to.include({ roomId, seatId: "player2", action: "step" });
    // The time that the deploy took may have been given back first.
    expect(line.version).to.be.within(5, (await getJson(`${bad.url}/api/rooms/${roomId}`)).body.version);
    expect((await other.sees(roomId, (state) => state.paused ?? state.result)).paused.reason).to.equal("fault");
    await bad.kill();

    const { url } = await deploy({ DATA_DIR });
    expect((await stateWhen(url, roomId, ({ paused }) => !paused)).seats.player2.missed).to.equal(0);
    await (await comeBack(url, second, roomId)).must("step", { roomId });
  });

  it("ends with no winner after PAUSED_DAYS or on a moderator's word, unrated and with its replay", async () => {
    const { url } = await deploy({ BREAK: "timer throws", PAUSED_DAYS: `${3 / 86_400}` });
    const options = { bellMs: 1, turnSeconds: 60 };
    const [left, ended] = [await startBrittle(url, options), await startBrittle(url, options)];
    const { since } = (await ended.first.sees(ended.roomId, isPaused)).paused;
    expect((await admin(url, `POST /rooms/${ended.roomId}/resume`)).code).to.equal("ok");
    await ended.first.sees(ended.roomId, ({ paused }) => paused?.since > since);
    expect((await admin(url, `POST /rooms/${ended.roomId}/end`)).code).to.equal("ok");
    expect((await admin(url, `POST /rooms/${ended.roomId}/end`)).code).to.equal("WRONG_PHASE");
    for (const { roomId, first } of [ended, left]) {
      const result = { winner: null, reason: "fault", winners: [] };
      expect(await first.sees(roomId, (state) => state.result)).to.deep.include({ result, rated: false, paused: null });
      expect((await getJson(`${url}/api/rooms/${roomId}/replay`)).body.diffs.at(-1).events[0].type).to.equal("halted");
    }
    const { roomId } = await startDuel(url);
    for (const verb of ["end", "resume"])
      expect((await admin(url, `POST /rooms/${roomId}/${verb}`)).code).to.equal("WRONG_PHASE");
  });

  it("in withdraw costs only that room when its player is banned, and the ban holds there once it is mended", async () => {
    const DATA_DIR = tempFolder();
    const bad = await deploy({ DATA_DIR, BREAK: "withdraw throws" });
    const { roomId, first, second } = await startBrittle(bad.url);
    expect((await admin(bad.url, `POST /players/${first.playerId}/ban`, { reason: "Rude" })).code).to.equal("ok");
    await second.sees(roomId, isPaused);
    await bad.kill();
    const { url } = await deploy({ DATA_DIR });
    expect((await stateWhen(url, roomId, ({ result }) => result)).result.winners).to.eql(["player2"]);
  });

  it("by leaving the turn with a seat that has resigned is reported, and the match stays playable", async () => {
    const { url, lines } = await deploy({ BREAK: "end" });
    const { roomId, first } = await startBrittle(url);
    expect(await first.code("resign", { roomId })).to.equal("INTERNAL");
    expect(await logged(lines, "could never go on")).to.include({ roomId, seatId: "player1", action: "resign" });
    await first.must("step", { roomId });
  });

  it("in a daily's summary still counts the try, and its room still goes", async () => {
    const GAMES = join(tempFolder(), "dice.js");
    const dice = readFileSync(join(ROOT, "test/fixtures/games/daily-dice.js"), "utf8");
    writeFileSync(GAMES, dice.replace('() => "🎲"', "() => null.words"));
    const { url, lines } = await deploy({ GAMES, FINISHED_ROOM_SECONDS: "0.1" });
    const ada = await player(url);
    const { roomId } = await ada.must("startDaily", { game: "dice" });
    await ada.must("claim", { roomId, points: 7 });
    await eventually(async () => (await admin(url, "GET /overview")).store.rooms === 0);
    const { body } = await getJson(`${url}/api/daily/dice`, { authorization: `Bearer ${ada.token}` });
    expect(body.mine.try.score).to.equal(7);
    expect(await logged(lines, "daily.summary")).to.include({ roomId, seatId: "player1" });
  });

  it("gives a tournament's board again, once", async () => {
    const { url } = await deploy({ BREAK: "timer throws" });
    const { entrants, start, until } = await gather(url, ["Ada", "Bob"], { game: "brittle", options: { bellMs: 1 } });
    await start();
    for (const nth of [0, 1]) {
      const [roomId] = await Promise.all(entrants.map((one) => arrive(one, nth)));
      for (const one of entrants) await one.must("ready", { roomId });
      await until(({ rounds }) => rounds[0][0].roomId === roomId && rounds[0][0].live?.paused);
      expect((await admin(url, `POST /rooms/${roomId}/end`)).code).to.equal("ok");
    }
    expect((await until(isOver)).rounds).to.have.nested.property("[0][0].ending", "void");
  });

  it("by hoarding memory is stopped before the process is", async () => {
    const env = { BREAK: "timer hoards", HANDLER_SECONDS: "600", NODE_OPTIONS: "--max-old-space-size=512" };
    const { url, lines } = await deploy(env);
    const { roomId, first } = await startBrittle(url, { bellMs: 1 });
    await first.sees(roomId, isPaused);
    expect(await logged(lines, "more memory")).to.include({ roomId });
  });

  describe("by never returning, on two processes", () => {
    needs("redis");

    for (const part of ["action", "timer", "board", "view"]) {
      it(`from its ${part} leaves both up, lets a duel end, and goes on once it is mended`, async () => {
        const env = { REDIS_URL: (await startRedis()).url, HANDLER_SECONDS: "0.5" };
        const bad = await Promise.all([1, 2].map(() => deploy({ ...env, BREAK: `${part} hangs` })));
        const urls = bad.map(({ url }) => url);
        const duel = await startDuel(urls);
        const options = part === "action" ? { turnSeconds: 2 } : { bellMs: 100 };
        const [healthy, ...stuck] = await Promise.all(
          [false, true, true, true].map((brittle) => startBrittle(urls, brittle ? options : { bellMs: 100, brittle })),
        );
        if (part === "action")
          expect(await stuck[0]!.first.code("step", { roomId: stuck[0]!.roomId })).to.equal("INTERNAL");
        await playOn(duel.roomId, [duel.hero, duel.enemy]);
        expect((await duel.enemy.sees(duel.roomId, ({ result }) => result)).result.winner).to.be.a("string");
        for (const { roomId, second } of stuck)
          expect((await second.sees(roomId, isPaused)).paused.reason).to.equal("fault");
        // While its own process tries the paused rooms and hangs, the other rings this room's bell and may outrun it.
        const step = { roomId: healthy!.roomId, commandId: "once" };
        const settled = () => healthy!.first.code("step", step).then((code) => code !== "UNAVAILABLE" && code);
        expect(await eventually(settled)).to.equal("ok");
        const said = await eventually(() =>
          bad.flatMap(({ lines }) => lines).find((line) => line.includes(stuck[1]!.roomId)),
        );
        expect(said).to.contain("did not return").and.contain(`brittle.js:${HANGING_LINE}:`);
        expect(await bad[0]!.kill("SIGTERM")).to.equal(0);

        const { url } = await deploy(env);
        expect(await bad[1]!.kill("SIGTERM")).to.equal(0);
        for (const { roomId, first } of stuck) {
          await stateWhen(url, roomId, ({ paused }) => !paused);
          await (await comeBack(url, first, roomId)).must("step", { roomId });
          expect((await roomOf(url, roomId)).state.result).to.equal(null);
        }
      });
    }
  });
});
