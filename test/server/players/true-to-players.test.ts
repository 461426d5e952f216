import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect } from "chai";
import { WebSocket } from "ws";
import { WordFilter } from "#server/features/moderation/word-filter.js";
import { contactOf } from "#server/features/push/sender.js";
import { cleansUp } from "../../support/clean-up.js";
import { moveClock } from "../../support/clock.js";
import { serveInside } from "../../support/inside.js";
import { player, startDuel } from "../../support/player.js";
import { startPushService } from "../../support/push-service.js";
import { duelBetween } from "../../support/rated.js";
import { ROOT, eventually, getJson, serve } from "../../support/server.js";
import { hashesQuickly, member } from "../accounts/steps.js";
import { join as follow, paired } from "../matchmaking/steps.js";
import { ADMIN_TOKEN, admin } from "../moderation/steps.js";

const WEEK = { turnSeconds: 604_800 };

describe("an arranged lobby", () => {
  cleansUp();

  it("does not start while a ready player's connection is lost, and starts when they are back", async () => {
    const { url } = await serve({ reconnectSeconds: 600, readySeconds: 600 });
    const [ada, bob] = [await player(url), await player(url)];
    const roomId = await paired(ada, bob);
    await ada.must("ready", { roomId });
    ada.socket.disconnect();
    await bob.sees(roomId, ({ lobby }) => lobby.absent[ada.playerId]);
    await bob.must("ready", { roomId });
    expect(bob.state(roomId).phase).to.equal("lobby");
    await follow(await player(url, { token: ada.token }), roomId);
    expect((await bob.sees(roomId, ({ phase }) => phase === "playing")).rated).to.equal(true);
  });

  it("is shown as waiting for whoever has yet to bring an army, and a deserted rematch is on no list", async () => {
    const { url } = await serve();
    const { roomId, hero, enemy } = await startDuel(url);
    await enemy.must("resign", { roomId });
    const next = (await hero.must("rematch", { roomId })).roomId;
    const listed = async () => [
      (await getJson(`${url}/api/rooms`)).body.rooms.length,
      (await enemy.must("watchMyRooms", {})).rooms.length,
    ];
    expect(await listed()).to.eql([1, 1]);
    await hero.must("leaveRoom", { roomId: next });
    expect(await listed()).to.eql([0, 0]);

    const { challengeId } = await hero.must("challengePlayer", {
      playerId: enemy.playerId,
      game: "skirmish",
      options: WEEK,
    });
    await enemy.must("ready", { roomId: (await enemy.must("acceptChallenge", { challengeId })).roomId });
    const rows = await Promise.all(
      [hero, enemy].map(async (one) => (await one.must("watchMyRooms", {})).rooms[0].awaitsReady),
    );
    expect(rows).to.eql([true, undefined]);
  });
});

describe("a name", () => {
  cleansUp();
  hashesQuickly();

  it("cannot wear the shield, differs from one with an l for its i, and finds its owner for the host", async () => {
    const { url } = await serve({ adminToken: ADMIN_TOKEN });
    const guest = await player(url, { name: "Ada 🛡️" });
    expect([guest.name, (await guest.must("rename", { name: "Bo⛨" })).name]).to.eql(["Ada", "Bo"]);
    const [kai, kal] = [await member(url, "Kai"), await member(url, "Kal")];
    expect(await guest.code("rename", { name: "KaI" })).to.equal("NAME_TAKEN");
    for (const [name, { playerId }] of Object.entries({ kai, KAL: kal }))
      expect((await admin(url, `GET /players/${name}`)).playerId).to.equal(playerId);
  });

  it("passes the word filter if it is an ordinary one, as numbers do, or the host allows it", () => {
    const words = new WordFilter({ wordFilter: true, blockedWords: [], allowedWords: ["Dick"] });
    for (const text of ["Anusha", "Dickson", "455 points", "Yamashita", "Hancock", "Cummings", "Dick Turpin"])
      expect(words.clean(text)).to.equal(text);
    for (const text of ["fuckyou", "bullshit", "a55", "dickhead", "bitches", "shitty", "asshole"])
      expect(words.clean(text), text).to.include("*");
  });
});

describe("the cookie that remembers a player", () => {
  cleansUp();

  it("gives the token back to the hall's own pages alone, and lets nobody act", async () => {
    const { url } = await serve({ allowedOrigins: ["*"] });
    const ada = await player(url);
    const [set] = (
      await fetch(`${url}/remembered`, { method: "PUT", headers: { authorization: `Bearer ${ada.token}` } })
    ).headers.getSetCookie();
    expect(set).to.match(/Max-Age=34560000; Path=\/remembered; .*HttpOnly; SameSite=Strict/);
    const headers = { cookie: set!.split(";")[0]!, origin: "https://other.test" };
    const answer = await fetch(`${url}/remembered`, { headers });
    expect([await answer.json(), answer.headers.get("access-control-allow-origin")]).to.eql([
      { token: ada.token },
      null,
    ]);
    const asked = await fetch(`${url}/remembered`, {
      method: "OPTIONS",
      headers: { ...headers, "access-control-request-method": "PUT" },
    });
    expect(asked.headers.get("access-control-allow-origin")).to.equal(null);
    expect((await getJson(`${url}/api/me/rooms`, headers)).status).to.equal(401);
    expect((await player(url, {}, { extraHeaders: headers })).playerId).not.to.equal(ada.playerId);
    await ada.must("deleteAccount", {});
    expect((await getJson(`${url}/remembered`, headers)).body).to.eql({ token: null });
  });
});

describe("a notification", () => {
  cleansUp();

  it("names a contact that can be reached from the internet", () => {
    for (const url of [
      "https://hall.local",
      "https://localhost",
      "https://192.168.1.2",
      "https://[::1]",
      "http://hall.org",
    ])
      expect(contactOf(url)).to.match(/^mailto:/);
    expect(contactOf("https://hall.org")).to.equal("https://hall.org");
  });

  it("waits as long as its service asks, and the log has the status", async () => {
    const service = await startPushService();
    service.answers = { busy: 429, broken: 503 };
    const { url, core } = await serveInside({ pushOrigins: [service.origin] });
    const warnings: string[] = [];
    core.log.warn = ((text: string) => warnings.push(text)) as any;
    const [ada, bob] = [await player(url), await player(url)];
    for (const device of ["busy", "broken"])
      await ada.must("subscribePush", { subscription: service.subscription(device) });
    const roomId = await duelBetween([ada, bob], { ...WEEK, rules: "classic" });
    await eventually(async () =>
      Object.values<any>(
        JSON.parse((await core.store.records.get(`turn-notice:${roomId}`)) ?? "{}").value?.deliveries ?? {},
      ).some(({ retryAt }) => retryAt > core.now() + 800_000),
    );
    expect(warnings.join()).to.include("failed (429)");
    moveClock(16_000);
    expect((await service.message(3)).device).to.equal("broken");
    moveClock(900_000);
    await service.message(5);
    expect(service.messages.slice(3).map(({ device }) => device)).to.have.members(["busy", "broken"]);
  });

  it("goes to a subscription that the browser has renewed with no page open", async () => {
    const service = await startPushService();
    const { url } = await serve({ pushOrigins: [service.origin] });
    const [ada, bob] = [await player(url), await player(url)];
    const [cookie] = (
      await fetch(`${url}/remembered`, { method: "PUT", headers: { authorization: `Bearer ${ada.token}` } })
    ).headers.getSetCookie();
    const listeners: any = {};
    runInNewContext(readFileSync(join(ROOT, "client-demo/public/service-worker.js"), "utf8"), {
      ...{ URL, WebSocket },
      fetch: (address: URL) => fetch(address, { headers: { cookie: cookie!.split(";")[0]! } }),
      self: {
        registration: { scope: `${url}/`, pushManager: { subscribe: async () => service.subscription("renewed") } },
        addEventListener: (name: string, listener: any) => (listeners[name] = listener),
      },
    });
    await new Promise((waitUntil) => listeners.pushsubscriptionchange({ waitUntil }));
    await duelBetween([ada, bob], { ...WEEK, rules: "classic" });
    expect((await service.message(1)).device).to.equal("renewed");
  });
});
