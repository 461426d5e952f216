import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "chai";
import { importModule } from "#server/core/games/import-module.js";
import { DAY_MS } from "#server/platform/clock.js";
import { testMatch } from "#shared/engine/testing/index.js";
import { momentsOf, rerun } from "#shared/engine/testing/history.js";
import { duelGame } from "#shared/games/duel/game.js";
import { cleansUp } from "../../support/clean-up.js";
import { moveClock } from "../../support/clock.js";
import { serveInside } from "../../support/inside.js";
import { fixtureGame } from "../../support/outside-site.js";
import { type TestPlayer, insist, playOn, player, startDuel, startMatch } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { startRedis } from "../../support/redis.js";
import { DUSKHALL, ROOT, eventually, getJson, spawnServer } from "../../support/server.js";
import { ADMIN_TOKEN, admin } from "../moderation/steps.js";

const [BRAG, VAULT] = [join(ROOT, "examples/brag/game.ts"), fixtureGame("vault.js")];
const [{ default: brag }, { default: vault }] = (await Promise.all(
  [BRAG, VAULT].map((file) => importModule(file)),
)) as any[];
const exportAs = (url: string, roomId: string, token = ADMIN_TOKEN) =>
  getJson(`${url}/api/admin/rooms/${roomId}/export`, { authorization: `Bearer ${token}` });
const raiseOrCall = (actions: any[]) => actions.find(({ event }) => event === "raise") ?? actions[0];

describe("an export", () => {
  cleansUp();

  describe("from Redis", () => {
    needs("redis");

    it("of a card table that was played through a kill and archived gives the same result from version 37", async () => {
      const env = { REDIS_URL: (await startRedis()).url, GAMES: BRAG, ADMIN_TOKEN, FINISHED_ROOM_SECONDS: "0.1" };
      let server = await spawnServer(env);
      const match = await startMatch(server.url, "brag", Array(6).fill("player"), { hands: 4, turnSeconds: 600 });
      const { roomId } = match;
      let { players } = match;
      const roomNow = async () => (await getJson(`${server.url}/api/rooms/${roomId}`)).body;
      const playUntil = (isFar: (room: any) => boolean) =>
        eventually(async () => (await playOn(roomId, players, 1, raiseOrCall), isFar(await roomNow())), 55_000);
      await playUntil(({ version }) => version > 40);
      await server.kill();
      server = await spawnServer(env);
      players = await Promise.all(players.map(({ token }) => player(server.url, { token })));
      await insist(players.pop()!, "leaveSeat", { roomId, commandId: "bye" });
      await playUntil(({ state }) => state.result);
      await eventually(async () => (await admin(server.url, "GET /overview")).store.rooms === 0);

      const command = [...DUSKHALL, "admin", "export", roomId, "--server", server.url];
      const from = JSON.parse(
        (await promisify(execFile)(process.execPath, command, { env: { ...process.env, ADMIN_TOKEN } })).stdout,
      );
      const { state } = await roomNow();
      for (const version of [0, 37]) {
        const again: any = testMatch(brag, { from, version });
        expect([again.result, again.rerun()]).to.eql([null, null]);
        expect([again.result, again.board]).to.eql([state.result, state.board]);
      }

      const [moderator, other] = players as [TestPlayer, TestPlayer];
      await admin(server.url, `PUT /moderators/${moderator.playerId}`);
      for (const { token } of [moderator, other])
        expect((await exportAs(server.url, roomId, token)).status).to.equal(403);
      expect(JSON.stringify(await admin(server.url, "GET /audit"))).to.include("export match");
    });
  });

  it("carries on from any version, and names the first command that other rules change", async () => {
    const { url } = await serveInside({ games: [VAULT], adminToken: ADMIN_TOKEN });
    const { roomId, players } = await startMatch(url, "vault", ["thief", "thief"], { password: "moon" });
    moveClock(60_000);
    await players[0]!.must("look", { roomId });
    for (const one of players) await one.must("steal", { roomId, from: "thief2", commandId: "mine" });
    const from = (await exportAs(url, roomId)).body;
    const last: any = testMatch(vault, { from });
    last.act("thief2", "open", { password: "moon" });
    expect(last.saved("thief1").coins).to.equal(101);

    const rerunWith = (run: any) =>
      testMatch(
        { ...vault, actions: { ...vault.actions, steal: { ...vault.actions.steal, run } } },
        { from, version: 0 },
      ).rerun();
    const { version } = from.steps.find(({ command }: any) => command.action?.event === "steal");
    expect(rerunWith(vault.actions.steal.run)).to.equal(null);
    expect(rerunWith(() => {})!.message).to.equal(
      `Version ${version}, thief1 steal {"from":"thief2"}: board.bags.thief1.coins was 11, and is now 10.`,
    );
    expect(rerunWith((_: any, __: any, ctx: any) => ctx.refuse("NO", "Not now."))!.message).to.include("refused as NO");
    expect(() => testMatch(vault, { from, version: 99 })).to.throw("has the versions 0 to");
    expect(() => testMatch(brag, { from })).to.throw('an export of "vault"');
    expect(() => testMatch(brag, { from: { error: {} } })).to.throw("not what duskhall admin export gives");
  });

  it("of a built-in game opens after a trimmed beginning, hides an erased name, and is kept for 7 days", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const { roomId, hero, enemy } = await startDuel(url, { health: 3000 });
    await playOn(roomId, [hero, enemy], 70);
    await core.replays.startAt(roomId, 64);
    await hero.must("resign", { roomId });
    moveClock(6000);
    await eventually(() => core.replays.finalRoom(roomId));
    const from = (await exportAs(url, roomId)).body;
    expect([
      from.version,
      from.steps.length,
      rerun(duelGame as any, momentsOf(duelGame as any, from)).difference,
    ]).to.eql([64, 11, null]);
    await enemy.must("deleteAccount", {});
    expect(JSON.stringify((await exportAs(url, roomId)).body))
      .to.include("hero 0")
      .and.not.to.include("enemy 1");

    moveClock(7 * DAY_MS);
    expect((await exportAs(url, roomId)).body.error.message).to.include("kept for 7 days");
    await core.replays.trim();
    expect([
      await core.store.archive.get(`${roomId}.secrets`, 0),
      (await getJson(`${url}/api/rooms/${roomId}/replay`)).status,
    ]).to.eql([null, 200]);
  });
});
