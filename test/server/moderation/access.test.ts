import { expect } from "chai";
import { EVENTS } from "#shared/engine/protocol/events.js";
import { BUILT_IN } from "#server/core/built-in.js";
import { FEATURES } from "#server/features/index.js";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { player } from "../../support/player.js";
import { eventually, getJson, serve, spawnServer } from "../../support/server.js";
import { PASSWORD, bareCore, getAs, hashesQuickly, member, refusal } from "../accounts/steps.js";
import { ADMIN_TOKEN, admin } from "./steps.js";

/** Taken from the features, so that a new route cannot be left out. */
async function adminRoutes() {
  const core = await bareCore({ dataDir: tempFolder() });
  return [...BUILT_IN, ...FEATURES]
    .map(({ open }) => open(core))
    .flatMap(({ routes, openRoutes }) => Object.keys({ ...routes, ...openRoutes }))
    .flatMap((route) => (route.includes(" /admin/") ? route.replace("/admin", "") : []));
}

describe("Who may moderate", () => {
  cleansUp();
  hashesQuickly();

  it("refuses every admin route to a guest, a member, a banned moderator and a signed-out device", async () => {
    // It sends more wrong tokens than one address may.
    const { url } = await serve({ adminToken: ADMIN_TOKEN, rateLimits: false });
    const [guest, ada, banned, keeper] = [
      await player(url),
      await member(url, "Ada"),
      await member(url, "Bo"),
      await member(url, "Cy"),
    ];
    for (const { playerId } of [banned, keeper]) await admin(url, `PUT /moderators/${playerId}`);
    const lost = await player(url, { username: "Cy", password: PASSWORD });
    for (const { token } of [banned, lost]) expect((await admin(url, "GET /reports", null, token)).code).to.equal("ok");
    await admin(url, `POST /players/${banned.playerId}/ban`, { reason: "Abuse" });
    await keeper.must("signOutOtherDevices", {});
    const { entries } = await admin(url, "GET /audit");

    const routes = await adminRoutes();
    expect(routes).to.have.length(24);
    const callers = [
      [null, 401],
      ["wrong", 401],
      [guest.token, 403],
      [ada.token, 403],
      [banned.token, 403],
      [lost.token, 401],
    ] as const;
    for (const route of routes) {
      for (const [token, status] of callers) {
        const answer = await admin(url, route.replace(":id", ada.playerId), { reason: "No", name: "No" }, token);
        expect(answer.status, route).to.equal(status);
      }
    }
    expect((await admin(url, "GET /audit")).entries).to.eql(entries);

    // The players' events need a connection, which neither keeps or can get. No event moderates.
    for (const [gone, code] of [
      [banned, "BANNED"],
      [lost, "BAD_TOKEN"],
    ] as const) {
      await eventually(() => gone.socket.disconnected);
      expect(await refusal(url, { token: gone.token })).to.include({ code });
    }
    expect(await refusal(url, { username: "Bo", password: PASSWORD })).to.include({ code: "BANNED" });
    const events = Object.entries(EVENTS).flatMap(([name, { topic }]) => (topic === "moderation" ? name : []));
    expect(events).to.eql(["blockPlayer", "unblockPlayer", "listBlockedPlayers", "reportPlayer", "dismissNote"]);
  });

  it("keeps erasing, passwords and moderators to the host, and lets moderators in once ADMIN_TOKEN is unset", async () => {
    const dataDir = tempFolder();
    const first = await serve({ adminToken: ADMIN_TOKEN, dataDir });
    const [keeper, other, guest] = [
      await member(first.url, "Cy"),
      await member(first.url, "Di"),
      await player(first.url),
    ];
    for (const { playerId } of [keeper, other]) await admin(first.url, `PUT /moderators/${playerId}`);
    expect((await admin(first.url, `PUT /moderators/${guest.playerId}`)).code).to.equal("NOT_REGISTERED");
    await first.close();

    const { url } = await serve({ dataDir });
    const asKeeper = async (route: string) => (await admin(url, route, { reason: "Spam" }, keeper.token)).code;
    for (const token of [ADMIN_TOKEN, "undefined", ""])
      expect((await admin(url, "GET /audit", null, token)).status).to.equal(401);
    const { playerId } = guest;
    const hostsOwn = [
      `DELETE /players/${playerId}`,
      `POST /players/${playerId}/reset-password`,
      `PUT /moderators/${playerId}`,
    ];
    for (const route of [...hostsOwn, `DELETE /moderators/${other.playerId}`, `POST /players/${other.playerId}/ban`]) {
      expect(await asKeeper(route), route).to.equal("FORBIDDEN");
    }
    expect(await asKeeper(`POST /players/${playerId}/mute`)).to.equal("ok");
    const { entries } = await admin(url, "GET /audit", null, keeper.token);
    expect(entries[0]).to.deep.include({ action: "mute", by: { playerId: keeper.playerId, name: "Cy" } });
  });

  it("names what is wrong with a request", async () => {
    // Only then is a player's address not known.
    const { url } = await serve({ adminToken: ADMIN_TOKEN, rateLimits: false });
    const ban = `POST /players/${(await player(url)).playerId}/ban`;
    const cases = [
      [{}, /reason/],
      [{ reason: "x", until: 5 }, /until.*future/],
      ["text", /JSON object/],
      [{ reason: "x", keepAddressOut: true }, /not known/],
    ] as const;
    for (const [body, cause] of cases) expect((await admin(url, ban, body)).error.message).to.match(cause);
    expect((await admin(url, "POST /players/nobody/ban", { reason: "x" })).code).to.equal("PLAYER_NOT_FOUND");
    expect((await admin(url, "POST /rooms/nowhere/close")).code).to.equal("ROOM_NOT_FOUND");
    expect((await admin(url, "GET /audit")).entries).to.eql([]);
  });

  it("tells the host how to get in, and logs no secret", async () => {
    const { url, lines } = await spawnServer({ ADMIN_TOKEN, INVITATION_CODE: "lantern-42", LOG_LEVEL: "debug" });
    expect((await admin(url, "GET /audit")).code).to.equal("ok");
    await eventually(() => lines.some((line) => line.includes(`${url}/admin`)));
    expect(lines.join()).to.not.include(ADMIN_TOKEN).and.not.include("lantern-42");
  });
});

describe("A closed club", () => {
  cleansUp();

  it("takes new players only with the invitation code, and shows its lists only to them", async () => {
    const { url } = await serve({ invitationCode: "lantern-42", hallName: "Chess club", chatEnabled: false });
    for (const auth of [{}, { invitationCode: "wrong" }])
      expect(await refusal(url, auth)).to.include({ code: "MEMBERS_ONLY" });
    const { token } = await player(url, { invitationCode: "lantern-42" });
    const back = await player(url, { token });
    expect(await back.heard("hallChanged")).to.include({ name: "Chess club", hasChat: false, isMembersOnly: true });
    for (const path of ["rooms", "leaderboard?game=duel", `players/${back.playerId}`]) {
      expect((await getJson(`${url}/api/${path}`)).status).to.equal(401);
      expect((await getAs(token, `${url}/api/${path}`)).status).to.equal(200);
    }
    const { roomId } = await back.must("createRoom", { game: "duel" });
    expect(await back.code("chat", { roomId, text: "Hello" })).to.equal("CHAT_OFF");
  });

  it("stars out filtered words in chat, and refuses them in names", async () => {
    const { url } = await serve({ wordFilter: true, blockedWords: ["turnip", "c++"] });
    const ada = await player(url);
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    await ada.must("joinRoom", { roomId, as: "hero" });
    await ada.must("chat", { roomId, text: "Sh1t, a TURNIP in c++ class, and turnips" });
    expect((await ada.heard("chat")).messages[0].text).to.equal("****, a ****** in *** class, and turnips");
    expect(await ada.code("rename", { name: "Big Turnip" })).to.equal("INVALID");
    expect(await ada.code("register", { username: "Turnip", password: PASSWORD })).to.equal("INVALID");
    expect(await refusal(url, { name: "turnip" })).to.include({ code: "INVALID" });
  });
});
