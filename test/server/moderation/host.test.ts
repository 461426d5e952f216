import { setTimeout as delay } from "node:timers/promises";
import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { player, startDuel } from "../../support/player.js";
import { beat, leaderboard, profileOf } from "../../support/rated.js";
import { eventually, getJson, onEachStore, serve } from "../../support/server.js";
import { PASSWORD, getAs, member, refusal } from "../accounts/steps.js";
import { isSearching, paired } from "../matchmaking/steps.js";
import { ADMIN_TOKEN, admin } from "./steps.js";

/** Of the matchmaker. No event says that it has passed someone over. */
const A_FEW_PASSES_MS = 700;

describe("The host's tools", () => {
  cleansUp();

  onEachStore((newStore) => {
    /** On Redis, the players are on another server than the one that the host uses. */
    async function hall(settings = {}) {
      const options = { ...newStore().options, adminToken: ADMIN_TOKEN, ...settings };
      const { url } = await serve(options);
      const hostUrl = options.redisUrl ? (await serve(options)).url : url;
      return {
        url,
        servers: new Set([url, hostUrl]).size,
        host: (route: string, body?: object) => admin(hostUrl, route, body),
      };
    }

    it("bans a player with their address, clears their rooms, and lets them back", async () => {
      const { url, host, servers } = await hall({ rateLimits: true });
      const { roomId, hero, enemy: troll } = await startDuel(url);
      const lobby = await troll.must("createRoom", { game: "duel" });
      await eventually(async () => {
        const { online, processes } = await host("GET /overview");
        return online.length === 2 && processes.length === servers;
      });

      expect(
        (await host(`POST /players/${troll.playerId}/ban`, { reason: "Abuse", keepAddressOut: true })).code,
      ).to.equal("ok");
      expect(await troll.heard("signedOut")).to.eql({
        code: "BANNED",
        message: "You are banned from this server. The reason: Abuse",
      });
      await hero.sees(roomId, ({ phase }) => phase === "finished");
      expect(await hero.code("joinRoom", { roomId: lobby.roomId, as: "spectator" })).to.equal("ROOM_NOT_FOUND");
      await eventually(async () => (await refusal(url, {}))?.code === "BANNED");
      expect(await refusal(url, { token: hero.token })).to.equal(null);

      expect((await getAs(troll.token, `${url}/api/me/rooms`)).body.error.code).to.equal("BANNED");
      expect((await getAs(troll.token, `${url}/api/me/data`)).body.sanctions.ban.reason).to.equal("Abuse");

      await host(`DELETE /players/${troll.playerId}/ban`);
      expect(await refusal(url, { token: troll.token })).to.equal(null);
      await eventually(async () => (await refusal(url, {})) === null);
      expect((await host("GET /audit")).entries.map(({ action }: any) => action)).to.eql(["unban", "ban"]);
    });

    it("mutes and renames, and a mute ends by itself", async () => {
      const { url, host } = await hall();
      const { roomId, enemy: troll } = await startDuel(url);
      await host(`POST /players/${troll.playerId}/mute`, { reason: "Spam" });
      await host(`POST /players/${troll.playerId}/rename`, { name: "Quiet" });
      expect(await troll.heard("renamed")).to.eql({ name: "Quiet" });
      expect(await troll.code("chat", { roomId, text: "Boo" })).to.equal("MUTED");
      expect(await troll.code("rename", { name: "Loud" })).to.equal("MUTED");
      const until = Date.now() + 1500;
      await host(`POST /players/${troll.playerId}/mute`, { reason: "Spam", until: new Date(until).toISOString() });
      await eventually(async () => (await troll.code("rename", { name: "Loud" })) === "ok");
      expect(Date.now()).to.be.above(until - 100);
    });

    it("closes a room for its viewers, whether it is being played or is over", async () => {
      const { url, host } = await hall();
      for (const isOver of [false, true]) {
        const { roomId, hero, enemy } = await startDuel(url);
        await hero.must("chat", { roomId, text: "Hello" });
        expect((await host(`GET /rooms/${roomId}`)).chat[0].text).to.equal("Hello");
        if (isOver) await enemy.must("resign", { roomId });
        for (let again = 0; again < 2; again++) expect((await host(`POST /rooms/${roomId}/close`)).code).to.equal("ok");
        expect(await hero.heard("roomClosed")).to.eql({ roomId, reason: "closed" });
        expect(await hero.code("joinRoom", { roomId, as: "spectator" })).to.equal("ROOM_NOT_FOUND");
        expect((await getJson(`${url}/api/rooms/${roomId}/replay`)).status).to.equal(404);
      }
      expect((await host("GET /rooms")).rooms).to.eql([]);
    });

    it("announces maintenance, and stops new matches while running ones go on", async () => {
      const { url, host } = await hall();
      const { roomId, hero } = await startDuel(url);
      expect(hero.all("hallChanged")).to.eql([]);
      await host("PUT /maintenance", { notice: "Back at nine.", isPaused: true });
      for (const one of [hero, await player(url)])
        expect(await one.heard("hallChanged")).to.include({ notice: "Back at nine." });
      for (const event of ["createRoom", "quickMatch"])
        expect(await hero.code(event, { game: "duel" })).to.equal("MAINTENANCE");
      await hero.must("pass", { roomId });
      await host("PUT /maintenance", {});
      await hero.heard("hallChanged", ({ isPaused }) => !isPaused);
      await hero.must("createRoom", { game: "duel" });
    });

    it("starts no match from an open lobby or a rematch during maintenance", async () => {
      const { url, host } = await hall();
      const over = await startDuel(url);
      await over.enemy.must("resign", { roomId: over.roomId });
      await over.enemy.must("rematch", { roomId: over.roomId });
      const [ada, bo] = [await player(url), await player(url)];
      const { roomId } = await ada.must("createRoom", { game: "mansion" });
      for (const one of [ada, bo]) await one.must("joinRoom", { roomId, as: "explorer" });
      const bot = { roomId, as: "explorer", level: "easy" };
      const sent = [
        ["ready", { roomId, commandId: "ready" }],
        ["addBot", { ...bot, commandId: "bot" }],
      ] as const;
      for (const [event, payload] of sent) await ada.must(event, payload);

      await host("PUT /maintenance", { isPaused: true });
      await ada.heard("hallChanged");
      expect(await over.hero.code("rematch", { roomId: over.roomId })).to.equal("MAINTENANCE");
      expect(await bo.code("ready", { roomId })).to.equal("MAINTENANCE");
      expect(await ada.code("addBot", bot)).to.equal("MAINTENANCE");
      for (const [event, payload] of sent) await ada.must(event, payload);
      await bo.must("leaveSeat", { roomId });
      expect(bo.state(roomId).phase).to.equal("lobby");

      await host("PUT /maintenance", {});
      await ada.heard("hallChanged", ({ isPaused }) => !isPaused);
      await ada.must("ready", { roomId });
      expect(ada.state(roomId).phase).to.equal("playing");
    });

    it("keeps searches waiting during maintenance, and pairs them afterwards", async () => {
      const { url, host } = await hall();
      const [ada, bo, cy] = [await player(url), await player(url), await player(url)];
      const roomId = await paired(ada, bo);
      await cy.must("quickMatch", { game: "duel" });
      await host("PUT /maintenance", { isPaused: true });
      await ada.heard("hallChanged");
      // That puts Ada back in the queue, beside Cy.
      await bo.must("leaveSeat", { roomId });
      await isSearching(ada, true);
      await delay(A_FEW_PASSES_MS);
      expect(cy.all("matched")).to.eql([]);
      await host("PUT /maintenance", {});
      await cy.heard("matched");
    });

    it("limits wrong admin tokens from an address, on every process, and still lets a moderator in", async () => {
      const { url, host } = await hall({ rateLimits: true });
      const keeper = await member(url, "Cy");
      for (let at = 0; at < 12; at++) expect((await host(`PUT /moderators/${keeper.playerId}`)).code).to.equal("ok");
      const statuses = [];
      for (let at = 0; at < 11; at++) statuses.push((await admin(url, "GET /audit", null, `wrong ${at}`)).status);
      expect(statuses).to.eql([...Array(10).fill(401), 429]);
      expect((await host("GET /audit")).code).to.equal("RATE_LIMITED");
      expect((await admin(url, "GET /audit", null, keeper.token)).code).to.equal("ok");
    });

    it("loses a moderator who deletes their account", async () => {
      const { url, host } = await hall();
      const keeper = await member(url, "Cy");
      await host(`PUT /moderators/${keeper.playerId}`);
      expect((await host("GET /overview")).moderators).to.have.length(1);
      await keeper.must("deleteAccount", { password: PASSWORD });
      await eventually(async () => (await host("GET /overview")).moderators.length === 0);
    });

    it("gives back what a cheat took, once", async () => {
      const { url, host } = await hall();
      const [cheat, ada] = [await player(url), await player(url)];
      await beat(url, cheat, ada);
      expect((await profileOf(url, ada)).ratings.duel.rating).to.be.below(1500);
      for (const refunds of [1, 0])
        expect(await host(`POST /players/${cheat.playerId}/take-back-ratings`)).to.include({ refunds });
      expect((await profileOf(url, ada)).ratings.duel).to.include({ rating: 1500, games: 0 });
      for (const one of [ada, cheat]) expect((await profileOf(url, one)).matches[0].ratingChange).to.equal(null);
      expect((await leaderboard(url)).map(({ playerId }) => playerId)).to.eql([ada.playerId]);
    });

    it("keeps a report's evidence when the room has gone, and nothing of a player who is erased", async () => {
      const { url, host } = await hall();
      const { roomId, hero, enemy } = await startDuel(url);
      await enemy.must("chat", { roomId, text: "You stink" });
      const complaint = {
        playerId: enemy.playerId,
        roomId,
        reason: "Rude",
        messageId: (await hero.heard("chat")).messages[0].id,
      };
      expect(await hero.code("reportPlayer", { ...complaint, messageId: "made up" })).to.equal("NOT_FOUND");
      for (let again = 0; again < 2; again++) await hero.must("reportPlayer", complaint);
      await host(`POST /rooms/${roomId}/close`);
      const { reports } = await host("GET /reports");
      expect(reports.map(({ messages }: any) => messages[0].text)).to.eql(["You stink"]);

      await host(`POST /players/${enemy.playerId}/mute`, { reason: "Rude" });
      expect((await host(`DELETE /players/${enemy.playerId}`)).code).to.equal("ok");
      expect((await host("GET /reports")).reports).to.eql([]);
      expect(JSON.stringify(await host("GET /audit")))
        .to.include(enemy.playerId)
        .and.not.include(enemy.name);
    });

    it("resets a password with a code that is in no audit entry", async () => {
      const { url, host } = await hall();
      const { playerId } = await member(url, "Ada");
      const { recoveryCode } = await host(`POST /players/${playerId}/reset-password`);
      expect(await player(url, { username: "Ada", recoveryCode, password: "another long one" })).to.include({
        playerId,
      });
      expect(JSON.stringify(await host("GET /audit")))
        .to.include("reset password")
        .and.not.include(recoveryCode);
    });
  });
});
