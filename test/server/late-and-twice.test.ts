import { expect } from "chai";
import { connect } from "#sdk/index.js";
import { StoreUnavailable } from "#server/platform/store/store.js";
import { createHostRoom } from "#server/core/seating/host-rooms.js";
import { LEASE_MS } from "#server/core/jobs/jobs.js";
import { KEY_PERIOD_MS } from "#server/core/limits/address-hashes.js";
import { pairingKey } from "#server/features/quick-match/matchmaker.js";
import { Searches } from "#server/features/quick-match/searches.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { moveClock } from "../support/clock.js";
import { serveInside } from "../support/inside.js";
import { playOn, player } from "../support/player.js";
import { duelBetween, profileOf } from "../support/rated.js";
import { eventually, getJson } from "../support/server.js";
import { must } from "../support/table.js";
import { ADMIN_TOKEN, admin } from "./moderation/steps.js";

/** Has the next call of a method that `isMeant` fail, as a store that is in trouble does. */
function failOnce(owner: any, method: string, isMeant: (...args: any[]) => boolean) {
  const real = owner[method];
  owner[method] = (...args: any[]) => {
    if (!isMeant(...args)) return real.apply(owner, args);
    owner[method] = real;
    return Promise.reject(new StoreUnavailable("Not this time"));
  };
}

/** Has something else happen between the next call that `isMeant` and its answer, as in another process. */
function meanwhile(owner: any, method: string, isMeant: (...args: any[]) => boolean, other: () => Promise<unknown>) {
  const real = owner[method];
  return new Promise<void>((done) => {
    owner[method] = async (...args: any[]) => {
      if (!isMeant(...args)) return real.apply(owner, args);
      owner[method] = real;
      const answer = await real.apply(owner, args);
      await other();
      done();
      return answer;
    };
  });
}

/** A room that is stored, although Ada's request `create` failed before it could note that. */
async function halfMadeRoom() {
  const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
  const ada = await player(url);
  const create = { game: "duel", commandId: "once" };
  failOnce(
    core.store.records,
    "swap",
    (key, _old, next) => key.startsWith("room-key:") && next.includes('"isMade":true'),
  );
  expect(await ada.code("createRoom", create)).to.equal("UNAVAILABLE");
  return { url, core, ada, create };
}

/** A finished duel, of which Ada has offered a rematch in the room `next`. */
async function offeredRematch() {
  const { url, core } = await serveInside();
  const [ada, bram] = [await player(url), await player(url)];
  const roomId = await duelBetween([ada, bram]);
  await ada.must("resign", { roomId });
  return { core, ada, bram, roomId, next: await ada.must("rematch", { roomId }) };
}

describe("what comes late, twice or halfway", () => {
  cleansUp();

  it("does not bring back a room that was closed between two copies of createRoom", async () => {
    const { url, core, ada, create } = await halfMadeRoom();
    const [roomId] = await core.logs.ids();
    await admin(url, `POST /rooms/${roomId}/close`);
    expect((await ada.must("createRoom", create)).roomId).to.equal(roomId);
    expect(await core.logs.ids()).to.eql([]);
  });

  it("does not bring back a room that is closed just before a copy of its request stores it", async () => {
    const { url, core, ada, create } = await halfMadeRoom();
    const [roomId] = await core.logs.ids();
    const isClosed = meanwhile(
      core.closedRooms,
      "get",
      () => true,
      () => admin(url, `POST /rooms/${roomId}/close`),
    );
    expect((await ada.must("createRoom", create)).roomId).to.equal(roomId);
    await isClosed;
    expect(await core.logs.ids()).to.eql([]);
  });

  it("answers a copy of createRoom with its room although the game has gone since", async () => {
    const { core, ada, create } = await halfMadeRoom();
    const gone = core.rooms.game("none");
    core.rooms.game = () => gone;
    expect([(await ada.must("createRoom", create)).roomId]).to.eql(await core.logs.ids());
    expect(await ada.code("createRoom", { game: "duel", commandId: "another" })).to.equal("INVALID");
  });

  it("does not file a report again once it has been closed", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const [ada, bram] = [await player(url), await player(url)];
    const report = { playerId: bram.playerId, reason: "Insults", commandId: "once" };
    failOnce(core.store.rankings, "page", (name) => name === "moderation:report");
    expect(await ada.code("reportPlayer", report)).to.equal("UNAVAILABLE");
    await admin(url, `DELETE /reports/${(await admin(url, "GET /reports")).reports[0].id}`);
    await ada.must("reportPlayer", report);
    expect((await admin(url, "GET /reports")).reports).to.eql([]);
  });

  it("tells a player of a challenge although the first try fails", async () => {
    const { url, core } = await serveInside();
    const [ada, bram] = [await player(url), await player(url)];
    await core.online.refresh("challenges", bram.playerId);
    core.jobs.define("finishChallenge", async () => null);
    failOnce(core.store.bus, "publish", (_topic, text) => text.includes("challenges"));
    await ada.must("challengePlayer", { playerId: bram.playerId, game: "duel" });
    expect((await bram.heard("challengesChanged")).challenges).to.have.length(1);
  });

  it("tells of a moderator's note, and of a challenge that a ban removes, although the writer goes no further", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const [ada, bram] = [await player(url), await player(url)];
    core.jobs.define("finishChallenge", async () => null);
    await ada.must("challengePlayer", { playerId: bram.playerId, game: "duel" });
    await bram.heard("challengesChanged");
    failOnce(core.online, "tell", (feed) => feed === "notes");
    await admin(url, `POST /players/${bram.playerId}/mute`, { reason: "Insults" });
    await bram.heard("notesChanged", ({ notes }) => notes.length === 1);
    failOnce(core.online, "tell", (feed) => feed === "challenges");
    await admin(url, `POST /players/${ada.playerId}/ban`, { reason: "Spam" });
    await bram.heard("challengesChanged", ({ challenges }) => challenges.length === 0);
  });

  it("finishes removing a tournament although the remover goes no further", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const { tournamentId } = await (await player(url)).must("createTournament", { game: "duel", format: "swiss" });
    failOnce(core.store.rankings, "set", (name, _id, score) => name === "tournaments:listed" && score === null);
    expect((await admin(url, `POST /tournaments/${tournamentId}/close`)).code).to.equal("UNAVAILABLE");
    await eventually(async () => (await fetch(`${url}/api/tournaments/${tournamentId}`)).status === 404);
  });

  it("clears a removed room's chat although the remover goes no further", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const ada = await player(url);
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    await ada.must("chat", { roomId, text: "Hello" });
    failOnce(core.jobs, "attempt", (kind) => kind === "clearRoom");
    expect((await admin(url, `POST /rooms/${roomId}/close`)).code).to.equal("UNAVAILABLE");
    await eventually(async () => (await core.store.records.get(`chat:${roomId}`)) === null);
  });

  it("follows up a write although an earlier one's follow-up has run, and again for a writer that stalled", async () => {
    const { jobs } = (await serveInside()).core;
    let runs = 0;
    jobs.define("tidy", async () => void runs++);
    await jobs.followUp("tidy", "the same");
    moveClock(2000);
    await jobs.followUp("tidy", "the same");
    await eventually(() => runs === 2);
    moveClock(60_000);
    await eventually(() => runs >= 4);
  });

  it("counts a result, and tells the host, although the room is closed while the store fails", async () => {
    const told: string[] = [];
    let isHostDown = true;
    const { url, core } = await serveInside({
      adminToken: ADMIN_TOKEN,
      onResult: ({ roomId }) => (isHostDown ? Promise.reject(new StoreUnavailable("Later")) : void told.push(roomId)),
    });
    const [ada, bram] = [await player(url), await player(url)];
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    for (const [one, as] of [
      [ada, "hero"],
      [bram, "enemy"],
    ] as const)
      await one.must("joinRoom", { roomId, as });
    for (const one of [ada, bram]) await one.must("ready", { roomId });
    const { records } = core.store;
    const { swap } = records;
    records.swap = (key, ...rest) =>
      key.startsWith("history:") ? Promise.reject(new StoreUnavailable("No")) : swap(key, ...rest);
    await ada.must("resign", { roomId });
    expect((await admin(url, `POST /rooms/${roomId}/close`)).code).to.equal("UNAVAILABLE");
    records.swap = swap;
    await admin(url, `POST /rooms/${roomId}/close`);
    expect(await records.get(`history:${bram.playerId}`)).to.include(roomId);
    isHostDown = false;
    await eventually(() => told.includes(roomId));
  });

  it("makes the room of an accepted challenge once it can", async () => {
    const { url, core } = await serveInside();
    const [ada, bram] = [await player(url), await player(url)];
    const { challengeId } = await ada.must("challengePlayer", { playerId: bram.playerId, game: "duel" });
    failOnce(core.logs, "append", () => true);
    expect(await bram.code("acceptChallenge", { challengeId })).to.equal("UNAVAILABLE");
    let refusals = 0;
    core.rooms.game = () => (refusals++, { ok: false, code: "INVALID", message: "No such game" });
    moveClock(61_000);
    await eventually(() => refusals >= 2);
    delete (core.rooms as any).game;
    await eventually(async () => (moveClock(1000), (await core.logs.ids()).length === 1));
  });

  it("counts a chat message although the first posting fails", async () => {
    const { url, core } = await serveInside();
    const ada = await player(url);
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    const ledger = `chat:player:${ada.playerId}`;
    failOnce(core.store.ledgers, "post", (name) => name === ledger);
    await ada.must("chat", { roomId, text: "Hello" });
    const [message] = await core.ports.chatIn(roomId);
    await eventually(async () => (await core.store.ledgers.total(ledger)) === JSON.stringify(message).length);
  });

  it("counts a new room although the first posting fails", async () => {
    const { url, core } = await serveInside();
    const ada = await player(url);
    const ledger = `rooms:player:${ada.playerId}`;
    failOnce(core.store.ledgers, "post", (name) => name === ledger);
    await ada.must("createRoom", { game: "duel" });
    await eventually(async () => (await core.store.ledgers.total(ledger)) > 48 * 1024);
  });

  it("does not count a room that goes while its posting is tried again", async () => {
    const { url, core } = await serveInside();
    const ada = await player(url);
    const [{ ledgers }, ledger] = [core.store, `rooms:player:${ada.playerId}`];
    const { post } = ledgers;
    const cameLate = new Promise((resolve) => {
      ledgers.post = async (name, ...rest) => {
        if (name !== ledger) return post(name, ...rest);
        ledgers.post = post;
        await core.scheduler.close((await core.logs.ids())[0]!);
        return post(name, ...rest).finally(() => resolve(null));
      };
    });
    // The job that follows a removal would set it right too.
    core.jobs.define("followUp", async () => null);
    failOnce(ledgers, "post", (name) => name === ledger);
    await ada.must("createRoom", { game: "duel" });
    await cameLate;
    await eventually(async () => (await ledgers.total(ledger)) === 0);
  });

  it("does not seat a player who was banned after a host's first request for the room failed", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const { playerId } = await player(url);
    const terms = { key: "table-7", seats: [{ playerId, name: "Ada", as: "hero" }] };
    const ask = () => createHostRoom(core, "duel", terms).catch((error) => error);
    failOnce(core.logs, "append", () => true);
    expect(await ask()).to.be.instanceOf(StoreUnavailable);
    await admin(url, `POST /players/${playerId}/ban`, { reason: "Cheating" });
    expect(await ask()).to.include({ code: "ROOM_FULL" });
    expect(await core.logs.ids()).to.eql([]);
  });

  it("does not bring back a tournament that was closed between two copies of createTournament", async () => {
    const { url } = await serveInside({ adminToken: ADMIN_TOKEN });
    const ada = await player(url);
    const create = { game: "duel", format: "swiss", commandId: "once" };
    const { tournamentId } = await ada.must("createTournament", create);
    await admin(url, `POST /tournaments/${tournamentId}/close`);
    expect((await ada.must("createTournament", create)).tournamentId).to.equal(tournamentId);
    expect((await fetch(`${url}/api/tournaments/${tournamentId}`)).status).to.equal(404);
  });

  it("does not bring back a tournament that is removed just before a copy of its request stores it", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const ada = await player(url);
    const create = { game: "duel", format: "swiss", commandId: "once" };
    let tournamentId = "";
    const overtake = async () => {
      ({ tournamentId } = await (await player(url, { token: ada.token })).must("createTournament", create));
      await admin(url, `POST /tournaments/${tournamentId}/close`);
    };
    void meanwhile(core.maker, "admit", () => true, overtake);
    expect((await ada.must("createTournament", create)).tournamentId).to.equal(tournamentId);
    expect((await fetch(`${url}/api/tournaments/${tournamentId}`)).status).to.equal(404);
    expect(await core.store.rankings.count("tournaments:listed")).to.equal(0);
  });

  it("keeps a tournament that is made just after its job has found none", async () => {
    const { url, core } = await serveInside();
    const ada = await player(url);
    const create = { game: "duel", format: "swiss", commandId: "once" };
    const isHead = (key: string) => key.startsWith("tournament:");
    let tournamentId = "";
    failOnce(core.store.records, "swap", (key) => isHead(key) && Boolean((tournamentId = key.split(":")[1]!)));
    expect(await ada.code("createTournament", create)).to.equal("UNAVAILABLE");
    void meanwhile(core.store.records, "get", isHead, () => ada.must("createTournament", create));
    await core.jobs.run("tournament", tournamentId);
    expect(await core.store.records.get(`tournament:${tournamentId}`)).to.include(tournamentId);
    await eventually(async () => (await core.store.rankings.page("tournaments:listed", 0, 1))[0] === tournamentId);
  });

  it("gives a tournament its job although its maker's process stalls, and then goes no further", async () => {
    const { url, core } = await serveInside();
    const ada = await player(url);
    const stall = async () => {
      const [due] = await core.store.rankings.page("tournaments:unfinished", 0, 1);
      await core.jobs.run("tournament", due!);
      failOnce(core.jobs, "wake", (kind) => kind === "tournament");
    };
    void meanwhile(core.store.rankings, "set", (name) => name === "tournaments:listed", stall);
    expect(await ada.code("createTournament", { game: "duel", format: "swiss" })).to.equal("UNAVAILABLE");
    moveClock(3000);
    await eventually(async () => (await core.store.rankings.count("tournaments:listed")) === 1);
  });

  it("runs a job again that was woken while it stalled past its lease", async () => {
    const { jobs } = (await serveInside()).core;
    let runs = 0;
    jobs.define("tidy", async (id) => {
      if (++runs > 1) return;
      moveClock(LEASE_MS + 1);
      await jobs.wake("tidy", id);
    });
    await jobs.run("tidy", "it");
    await eventually(() => runs === 2);
  });

  it("takes a player out of a tournament that they enter while they are being erased", async () => {
    const { url, core } = await serveInside();
    const [ada, bram] = [await player(url), await player(url)];
    const { tournamentId } = await bram.must("createTournament", { game: "duel", format: "swiss" });
    const entrants = async () =>
      JSON.parse((await core.store.records.get(`tournament:${tournamentId}`))!).value.entrants;
    const isNote = (key: string) => key.startsWith("index:open-tournaments:");
    void meanwhile(core.store.records, "swap", isNote, () => core.players.erase(ada.playerId));
    void ada.code("joinTournament", { tournamentId }).catch(() => undefined);
    await eventually(async () => (await entrants()).length === 1);
    moveClock(6000);
    await eventually(async () => (await entrants()).length === 0);
    await eventually(async () => (await core.store.records.get(`index:tournaments:${ada.playerId}`)) === null);
  });

  it("does not send a challenge again that was accepted, and then removed by a ban", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const [ada, bram] = [await player(url), await player(url)];
    const offer = { playerId: bram.playerId, game: "duel", commandId: "once" };
    const { challengeId } = await ada.must("challengePlayer", offer);
    await bram.must("acceptChallenge", { challengeId });
    await admin(url, `POST /players/${bram.playerId}/ban`, { reason: "A mistake" });
    await admin(url, `DELETE /players/${bram.playerId}/ban`);
    expect((await ada.must("challengePlayer", offer)).challengeId).to.equal(challengeId);
    expect(await core.store.records.get(`challenges:${bram.playerId}`)).to.equal(null);
  });

  it("makes nobody ready for a slow challenge whose host has changed it since it was half accepted", async () => {
    const { url, core } = await serveInside();
    const [ada, bram] = [await player(url), await player(url)];
    const offer = { playerId: bram.playerId, game: "duel", options: { turnSeconds: 86_400 } };
    const { challengeId } = await ada.must("challengePlayer", offer);
    core.jobs.define("finishChallenge", async () => null);
    failOnce(
      core.store.records,
      "swap",
      (key, _old, next) => key.startsWith("room-key:") && next.includes('"isMade":true'),
    );
    expect(await bram.code("acceptChallenge", { challengeId })).to.equal("UNAVAILABLE");
    const [roomId] = await core.logs.ids();
    await ada.must("setOptions", { roomId, options: { turnSeconds: 15 } });
    await bram.must("acceptChallenge", { challengeId });
    const { seats } = (await core.rooms.current(roomId!))!.record.state;
    expect(Object.values(seats).map(({ ready }) => ready)).to.eql([false, false]);
  });

  it("keeps a new offer of a rematch against a ready in the lobby of a withdrawn one", async () => {
    const { core, ada, bram, roomId, next: first } = await offeredRematch();
    await ada.must("leaveRoom", { roomId: first.roomId });
    const offer = async () => JSON.parse((await core.store.records.get(`rematch:${roomId}`))!).value;
    await eventually(async () => (await offer()).isWithdrawn);
    const replaced = { ...(await offer()), isOpen: false, isWithdrawn: undefined };
    replaced.offer.nextRoomId = "another";
    const replace = async () => {
      const old = await core.store.records.get(`rematch:${roomId}`);
      await core.store.records.swap(`rematch:${roomId}`, old, JSON.stringify({ format: 3, value: replaced }), 60_000);
    };
    void meanwhile(core.store.records, "get", (key) => key === `rematch:${roomId}`, replace);
    await bram.must("ready", { roomId: first.roomId });
    expect((await offer()).offer.nextRoomId).to.equal("another");
  });

  it("notes a room's maker again as they sit down, since an erasure may have cleared their notes", async () => {
    const { url, core } = await serveInside();
    const ada = await player(url);
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    await core.seats.index.forget(ada.playerId, null);
    await ada.must("joinRoom", { roomId, as: "hero" });
    expect(await core.seats.index.ids(ada.playerId)).to.eql([roomId]);
  });

  it("does not search again for a copy of quickMatch whose twin ends in the same moment", async () => {
    const { url, core } = await serveInside();
    const ada = await player(url);
    const spend = () => core.players.spendKeys(ada.playerId, [`${ada.playerId}"once"`]);
    void meanwhile(core.store.rankings, "set", (name) => name === "queue:processes", spend);
    await ada.must("quickMatch", { game: "duel", commandId: "once" });
    expect(await core.store.records.get(`search:${ada.playerId}`)).to.equal(null);
  });

  it("does not pair a search whose command has been spent, but the next in line", async () => {
    const { url, core } = await serveInside();
    const [ada, bram, cleo] = [await player(url), await player(url), await player(url)];
    await ada.must("quickMatch", { game: "duel", commandId: "once" });
    await core.players.spendKeys(ada.playerId, [`${ada.playerId}"once"`]);
    for (const one of [bram, cleo]) await one.must("quickMatch", { game: "duel" });
    const { roomId } = await bram.heard("matched");
    const { seats } = (await core.rooms.current(roomId))!.record.state;
    expect(Object.values(seats).map(({ playerId }: any) => playerId)).to.have.members([bram.playerId, cleo.playerId]);
    expect(await new Searches(core.store).get(ada.playerId)).to.equal(null);
  });

  it("keeps the places of two whose pairing is called off as it is made", async () => {
    const { url, core } = await serveInside();
    const [ada, bram] = [await player(url), await player(url)];
    const searches = new Searches(core.store);
    await ada.must("quickMatch", { game: "duel" });
    const { place } = (await searches.get(ada.playerId))!;
    const callOff = async () =>
      core.maker.callOff(pairingKey((await searches.get(ada.playerId))!.claim!.roomId), 60_000);
    const calledOff = meanwhile(core.maker, "refuseGroup", () => true, callOff);
    await bram.must("quickMatch", { game: "duel" });
    await Promise.all([calledOff, ada.heard("matched")]);
    expect((await searches.get(ada.playerId))!.place).to.equal(place);
  });

  it("keeps the wait of someone who was sent to the back of the queue, and asks again", async () => {
    const { url, core } = await serveInside();
    const ada = await player(url);
    const searches = new Searches(core.store);
    const first = { game: "duel", side: null, rating: 1500, since: 5, askedAt: 5, commandKeys: [] };
    await searches.hold(ada.playerId, { ...first, place: core.now() + 60_000 }, "another process");
    await ada.must("quickMatch", { game: "duel" });
    expect((await searches.get(ada.playerId))!.since).to.equal(5);
  });

  it("leaves a new search alone for a copy of quickMatch whose twin ends just before it", async () => {
    const { url, core } = await serveInside();
    const ada = await player(url);
    const searches = new Searches(core.store);
    const next = { game: "skirmish", side: null, rating: 1500, since: 0, place: 0, askedAt: 0, commandKeys: ["next"] };
    void meanwhile(
      core.store.rankings,
      "set",
      (name) => name === "queue:processes",
      async () => {
        await core.players.spendKeys(ada.playerId, [`${ada.playerId}"once"`]);
        await searches.hold(ada.playerId, next, "another process");
      },
    );
    await ada.must("quickMatch", { game: "duel", commandId: "once" });
    expect(await searches.get(ada.playerId)).to.deep.include(next);
  });

  it("lists a player's tournament although they have since entered and left twenty others", async () => {
    const { url } = await serveInside();
    const [ada, bram] = [await player(url), await player(url)];
    const make = async (maker: typeof ada) =>
      (await maker.must("createTournament", { game: "duel", format: "swiss" })).tournamentId;
    const own = await make(ada);
    for (let count = 0; count < 20; count++) {
      const tournamentId = await make(bram);
      for (const event of ["joinTournament", "leaveTournament"]) await ada.must(event, { tournamentId });
      await bram.must("endTournament", { tournamentId });
    }
    const { body } = await getJson(`${url}/api/me/tournaments`, { authorization: `Bearer ${ada.token}` });
    expect(body.tournaments.map(({ tournamentId }: any) => tournamentId)).to.eql([own]);
  });

  it("keeps a banned address out although the store fails as its key has changed", async () => {
    moveClock(KEY_PERIOD_MS - (Date.now() % KEY_PERIOD_MS) - 3_600_000);
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const { playerId } = await player(url);
    await admin(url, `POST /players/${playerId}/ban`, { reason: "Rude", keepAddressOut: true });
    moveClock(2 * 3_600_000);
    failOnce(core.store.records, "get", (key) => key.startsWith("address-id:"));
    expect(await connect(url).then((guest) => guest.close(), String)).to.include("no new guests from your address");
  });

  it("lets a player join a rematch although its asker is kept apart from a third", async () => {
    const { url } = await serveInside();
    const all = [await player(url), await player(url), await player(url)] as const;
    const [ada, bram, cleo] = all;
    const { roomId } = await ada.must("createRoom", { game: "mansion" });
    for (const one of all) await one.must("joinRoom", { roomId, as: "explorer" });
    for (const one of all) await one.must("ready", { roomId });
    for (const one of all) await one.code("resign", { roomId });
    const next = await bram.must("rematch", { roomId });
    await ada.must("blockPlayer", { playerId: bram.playerId });
    expect((await cleo.must("rematch", { roomId })).roomId).to.equal(next.roomId);
    expect(await ada.code("rematch", { roomId })).to.equal("NO_REMATCH");
  });

  it("finishes a decline that was cut short as a decline", async () => {
    const { url, core } = await serveInside();
    const [ada, bram] = [await player(url), await player(url)];
    const { challengeId } = await ada.must("challengePlayer", { playerId: bram.playerId, game: "duel" });
    failOnce(core.store.records, "swap", (key) => key.startsWith("challenges:"));
    expect(await bram.code("declineChallenge", { challengeId })).to.equal("UNAVAILABLE");
    moveClock(3000);
    await eventually(async () => (await core.store.records.get(`challenges:${bram.playerId}`))!.includes("declined"));
  });

  it("does not enter a loss again that was given back while its match was half counted", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const [ada, bram] = [await player(url), await player(url)];
    const roomId = await duelBetween([ada, bram], { rated: true });
    await playOn(roomId, [ada, bram], 2);
    const { records } = core.store;
    const { swap } = records;
    records.swap = (key, ...rest) =>
      key.startsWith("history:") && rest[1] ? Promise.reject(new StoreUnavailable("No")) : swap(key, ...rest);
    await ada.must("resign", { roomId });
    for (const { playerId } of [ada, bram]) await eventually(() => records.get(`ledger:${playerId}`));
    expect((await admin(url, `POST /players/${bram.playerId}/take-back-ratings`)).refunds).to.equal(1);
    records.swap = swap;
    await core.hooks.emit("matchEnded", roomId);
    for (const { playerId } of [ada, bram]) {
      expect(await records.get(`ledger:${playerId}`)).not.to.include(roomId);
      expect(await records.get(`history:${playerId}`)).to.include('"ratingChange":null');
    }
  });

  it("shows no change of rating that was taken back just before its match was entered", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const [ada, bram] = [await player(url), await player(url)];
    const roomId = await duelBetween([ada, bram], { rated: true });
    await playOn(roomId, [ada, bram], 2);
    const takeBack = () => admin(url, `POST /players/${bram.playerId}/take-back-ratings`);
    const isTakenBack = meanwhile(core.players, "makeRegular", (playerId) => playerId === ada.playerId, takeBack);
    await ada.must("resign", { roomId });
    await isTakenBack;
    for (const { playerId } of [ada, bram])
      await eventually(async () =>
        (await core.store.records.get(`history:${playerId}`))?.includes('"ratingChange":null'),
      );
  });

  for (const wasIn of [false, true])
    it(`does not enter a player again by the slower of two copies of joinTournament${wasIn ? " that had nothing to do" : ""}`, async () => {
      const { url, core } = await serveInside();
      const ada = await player(url);
      const { tournamentId } = await ada.must("createTournament", { game: "duel", format: "swiss" });
      if (wasIn) await ada.must("joinTournament", { tournamentId });
      const entry = { tournamentId, commandId: "once" };
      const others = async () => {
        await ada.must("joinTournament", entry);
        await ada.must("leaveTournament", { tournamentId });
      };
      void meanwhile(core.players, "hasSpent", () => true, others);
      await ada.must("joinTournament", entry);
      expect(JSON.parse((await core.store.records.get(`tournament:${tournamentId}`))!).value.entrants).to.eql([]);
    });

  for (const [slow, opposite, nthCheck, entrants] of [
    ["joinTournament", "leaveTournament", 1, 0],
    ["leaveTournament", "joinTournament", 2, 1],
  ] as const)
    it(`does not undo a ${opposite} by a copy of ${slow} that 40 of another's commands overtake`, async () => {
      const { url, core } = await serveInside();
      const [ada, bram] = [await player(url), await player(url)];
      const { tournamentId } = await bram.must("createTournament", { game: "duel", format: "swiss" });
      const twice = { tournamentId, commandId: "once" };
      const others = async () => {
        await ada.must(slow, twice);
        await ada.must(opposite, { tournamentId });
        for (let at = 0; at < 40; at++)
          await bram.must(at % 2 ? "leaveTournament" : "joinTournament", { tournamentId, commandId: `${at}` });
      };
      let checks = 0;
      const isOvertaken = meanwhile(core.players, "hasSpent", () => ++checks === nthCheck, others);
      await ada.must(slow, twice);
      await isOvertaken;
      const { value } = JSON.parse((await core.store.records.get(`tournament:${tournamentId}`))!);
      expect(value.entrants).to.have.length(entrants);
    });

  it("gives no recovery code that has been replaced to a late copy of the command", async () => {
    const ada = await player((await serveInside()).url);
    const password = "a long password";
    await ada.must("register", { username: "Ada", password });
    await ada.must("newRecoveryCode", { password, commandId: "once" });
    await ada.must("newRecoveryCode", { password });
    expect(await ada.code("newRecoveryCode", { password, commandId: "once" })).to.equal("INVALID");
  });

  it("does not carry a late copy of a private message to the rematch", async () => {
    const { url, core } = await serveInside({ games: ["test/simulation/games/secrets.js"] });
    const [ada, bram] = [await player(url), await player(url)];
    const { roomId } = await ada.must("createRoom", { game: "secrets", options: { rounds: 2 } });
    await ada.must("joinRoom", { roomId, as: "red" });
    await bram.must("joinRoom", { roomId, as: "blue" });
    for (const one of [ada, bram]) await one.must("ready", { roomId });
    const whisper = { roomId, text: "Psst", turnNumber: 1, commandId: "once" };
    for (const one of [ada, bram]) await one.must("bid", { roomId, card: 1 });
    await ada.must("chat", whisper);
    for (const one of [ada, bram]) await one.must("bid", { roomId, card: 1 });
    const next = await ada.must("rematch", { roomId });
    await ada.must("chat", whisper);
    await ada.must("chat", { roomId, text: "Again?" });
    expect((await core.ports.chatIn(next.roomId)).map(({ text }) => text)).to.eql(["Again?"]);
  });

  it("removes a challenge that is stored just after its sender has been erased", async () => {
    const { url, core } = await serveInside();
    const [ada, bram] = [await player(url), await player(url)];
    const { records } = core.store;
    const isNote = (key: string) => key.startsWith("index:challenged:");
    void meanwhile(records, "swap", isNote, () => core.players.erase(ada.playerId));
    void ada.code("challengePlayer", { playerId: bram.playerId, game: "duel" }).catch(() => undefined);
    await eventually(() => records.get(`challenges:${bram.playerId}`));
    moveClock(3000);
    await eventually(async () => (await records.get(`challenges:${bram.playerId}`)) === null);
  });

  it("counts no quick match against a player who was erased before its end was followed up", async () => {
    const { url, core } = await serveInside();
    const [ada, bram] = [await player(url), await player(url)];
    await Promise.all([ada, bram].map((one) => one.must("quickMatch", { game: "duel" })));
    const { roomId } = await ada.heard("matched");
    for (const one of [ada, bram]) await one.must("ready", { roomId });
    await ada.must("abortMatch", { roomId });
    const counted = () => core.store.records.get(`call-offs:${ada.playerId}`);
    await eventually(counted);
    await core.players.erase(ada.playerId);
    await core.hooks.emit("matchEnded", roomId);
    expect(await counted()).to.equal(null);
  });

  it("notes nothing more of an erased player when a room that had removed them has its rematch", async () => {
    const { url, core } = await serveInside();
    const [ada, bram, cleo] = [await player(url), await player(url), await player(url)];
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    await ada.must("joinRoom", { roomId, as: "hero" });
    const { seatId } = await cleo.must("joinRoom", { roomId, as: "enemy" });
    await ada.must("removePlayer", { roomId, seatId });
    await bram.must("joinRoom", { roomId, as: "enemy" });
    for (const one of [ada, bram]) await one.must("ready", { roomId });
    await ada.must("resign", { roomId });
    await core.players.erase(cleo.playerId);
    const next = await ada.must("rematch", { roomId });
    expect(await core.seats.removals.ids(cleo.playerId)).not.to.include(next.roomId);
    await eventually(async () => (moveClock(1000), (await core.seats.removals.ids(cleo.playerId)).length === 0));
  });

  it("withdraws an offer of a rematch whose maker goes just before it is opened again", async () => {
    const { core, ada, roomId, next } = await offeredRematch();
    const away = { type: "stepAway", playerId: ada.playerId, absence: { reason: "left", until: null } } as const;
    const leave = () => core.rooms.get(next.roomId).commit(away, null);
    await leave();
    void meanwhile(core.store.records, "get", (key) => key === `rematch:${roomId}`, leave);
    await ada.must("ready", { roomId: next.roomId });
    expect(await core.store.records.get(`rematch:${roomId}`)).to.include('"isWithdrawn":true');
  });

  it("leaves viewers with a new offer of a rematch that has overtaken the news of a withdrawal", async () => {
    const { core, ada, bram, roomId, next } = await offeredRematch();
    const told: string[] = [];
    const announce = core.rooms.announce.bind(core.rooms);
    core.rooms.announce = async (id, news) => {
      if ("rematchWithdrawn" in news) await bram.must("rematch", { roomId });
      told.push(Object.keys(news)[0]!);
      return announce(id, news);
    };
    await ada.must("leaveRoom", { roomId: next.roomId });
    expect(told.slice(-2)).to.eql(["rematchWithdrawn", "rematch"]);
  });

  it("gives a finished room back to its owner although the first posting fails", async () => {
    const { url, core } = await serveInside({ finishedRoomSeconds: 8 });
    const ada = await player(url);
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    await ada.must("joinRoom", { roomId, as: "hero" });
    await ada.must("addBot", { roomId, as: "enemy", level: "easy" });
    await ada.must("ready", { roomId });
    await ada.must("resign", { roomId });
    await ada.must("leaveRoom", { roomId });
    const ledger = `rooms:player:${ada.playerId}`;
    failOnce(core.store.ledgers, "post", (name) => name === ledger);
    // Another process would read it afresh from the store.
    await eventually(async () => (moveClock(500), await core.rooms.removed(roomId), (await core.logs.count()) === 0));
    await eventually(async () => (await core.store.ledgers.total(ledger)) === 0);
  });

  it("lets a player withdraw a challenge that they sent while a lifted ban was still being seen to", async () => {
    const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
    const [ada, bram] = [await core.players.welcomeGuest(), await player(url)];
    const withdrawals: (() => Promise<string>)[] = [];
    void meanwhile(
      core.store.records,
      "get",
      (key) => key === `index:challenged:${ada.playerId}`,
      async () => {
        await admin(url, `DELETE /players/${ada.playerId}/ban`);
        const back = await player(url, { token: ada.token });
        const { challengeId } = await back.must("challengePlayer", { playerId: bram.playerId, game: "duel" });
        withdrawals.push(() => back.code("withdrawChallenge", { challengeId }));
      },
    );
    await admin(url, `POST /players/${ada.playerId}/ban`, { reason: "A mistake" });
    expect(await Promise.all(withdrawals.map((withdraw) => withdraw()))).to.eql(["ok"]);
  });

  for (const [when, method] of [
    ["not yet rated", "swap"],
    ["rated for the cheat alone", "get"],
  ] as const) {
    it(`gives back what was lost to a cheat in a match that was ${when}`, async () => {
      const { url, core } = await serveInside({ adminToken: ADMIN_TOKEN });
      const [cheat, ada] = [await player(url), await player(url)];
      const roomId = await duelBetween([cheat, ada], { rated: true });
      await playOn(roomId, [cheat, ada], 2);
      let isRating = false;
      const isTakenBack = meanwhile(
        core.store.records,
        method,
        (key) =>
          method === "swap"
            ? key === `verdict:${roomId}`
            : (isRating ||= key === `ledger:${cheat.playerId}`) && key === `player:${ada.playerId}`,
        () => admin(url, `POST /players/${cheat.playerId}/take-back-ratings`, {}),
      );
      await ada.must("resign", { roomId });
      await isTakenBack;
      await eventually(async () => (await profileOf(url, ada)).matches[0]?.ratingChange === null);
      expect((await profileOf(url, ada)).ratings.duel).to.include({ rating: 1500, games: 0 });
      await core.hooks.emit("matchEnded", roomId);
      const { ratings, matches } = await profileOf(url, cheat);
      expect([ratings, matches[0].ratingChange]).to.eql([{}, null]);
    });
  }

  it("keeps a block against a late copy of an unblock that found nothing to do", async () => {
    const { url } = await serveInside();
    const [ada, { playerId }] = [await player(url), await player(url)];
    await ada.must("unblockPlayer", { playerId, commandId: "once" });
    await ada.must("blockPlayer", { playerId });
    await ada.must("unblockPlayer", { playerId, commandId: "once" });
    expect((await ada.must("listBlockedPlayers", {})).players).to.have.length(1);
  });

  it("gives a place back to the address that took it, after its player has moved", async () => {
    const { budgets } = (await serveInside()).core;
    const take = (playerId: string, item: string) => budgets.takePlace("list", playerId, item, 1, 60_000);
    await Promise.all([budgets.arrived("ada", "192.0.2.1"), budgets.arrived("bram", "192.0.2.1")]);
    expect([await take("ada", "first"), await take("bram", "second")]).to.eql([true, false]);
    await budgets.arrived("ada", "192.0.2.2");
    await budgets.leavePlace("list", "ada", "first");
    expect(await take("bram", "second")).to.equal(true);
  });

  it("closes the SDK's copy of a room that was left while a join was under way", async () => {
    const client = await connect((await serveInside()).url);
    onCleanUp(() => client.close());
    const { roomId } = must(await client.createRoom("duel"));
    const { room } = must(await client.joinRoom(roomId));
    const [again] = await Promise.all([client.joinRoom(roomId), room.leave()]);
    expect(must(again).room.closedReason).to.equal("left");
  });
});
