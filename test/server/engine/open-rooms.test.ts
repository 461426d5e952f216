import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { moveClock } from "../../support/clock.js";
import { serveInside } from "../../support/inside.js";
import { WET_PAINT, fixtureGame } from "../../support/outside-site.js";
import { type TestPlayer, player, startDuel, startMatch } from "../../support/player.js";
import { eventually, getJson, serve } from "../../support/server.js";

const games = ["duel", "skirmish", fixtureGame("vault.js"), WET_PAINT];
const TWO = ["thief", "thief"];

describe("a room of an outside game", () => {
  cleansUp();

  it("gives someone who has left the table their budget back when it is removed", async () => {
    const { url, core } = await serveInside({
      games,
      rateLimits: true,
      commandsPerSecond: 10_000,
      finishedRoomSeconds: 0.1,
    });
    const { roomId, players } = await startMatch(url, "vault", TWO);
    const [host, guest] = players as [TestPlayer, TestPlayer];
    const used = () => core.budgets.used("rooms", { playerId: guest.playerId });
    for (let count = 0; (await used()) === 0; count++)
      await guest.must("look", { roomId, commandId: `${count}`.padEnd(64, "x") });
    for (const one of [guest, host]) await one.must("leaveSeat", { roomId });
    await eventually(async () => (await used()) === 0);
  });

  it("shows those who come and go in the lists, and seats nobody across a block", async () => {
    const { url } = await serve({ games });
    const { roomId, players } = await startMatch(url, "vault", TWO);
    const [cleo, dov] = [await player(url, { name: "Cleo" }), await player(url)];
    await players[1]!.must("blockPlayer", { playerId: dov.playerId });
    expect(await dov.code("joinRoom", { roomId, as: "thief" })).to.equal("ROOM_FULL");
    await cleo.must("watchMyRooms", {});
    await cleo.must("joinRoom", { roomId, as: "thief" });
    const row = async () => (await getJson(`${url}/api/rooms`)).body.rooms[0];
    expect([(await row()).joinable, (await row()).seats.length]).to.eql([true, 3]);
    await cleo.heard("myRoom", ({ room }) => room?.isMyTurn);
    await cleo.must("leaveSeat", { roomId });
    await cleo.heard("myRoom", ({ room }) => room === null);
    expect([(await row()).seats.length, (await cleo.must("watchMyRooms", {})).rooms]).to.eql([2, []]);
  });

  it("tells its game of a seat that has been away for long, and that it is back", async () => {
    const { url } = await serve({ games, reconnectSeconds: 0.2 });
    const { roomId, players } = await startMatch(url, "vault", TWO);
    const [ada, bram] = players as [TestPlayer, TestPlayer];
    bram.socket.disconnect();
    await ada.sees(roomId, ({ board }) => board.log.length === 1);
    await (await player(url, { token: bram.token })).must("joinRoom", { roomId, as: "spectator" });
    expect((await ada.sees(roomId, ({ board }) => board.log.length === 2)).board.log).to.eql([
      "thief2 is away",
      "thief2 is back",
    ]);
  });

  it("counts an outage as no absence, no time of play, and nothing off a bank", async () => {
    const { url, core } = await serveInside({ games });
    const { roomId, players } = await startMatch(url, "vault", TWO);
    const duel = await startDuel(url, { bankSeconds: 300 });
    players[1]!.socket.disconnect();
    await players[0]!.heard("presence", ({ online }) => online.length === 1 && online[0] === players[0]!.playerId);
    await core.jobs.run("presence", roomId);
    moveClock(200_000);
    await Promise.all([players[0]!.must("look", { roomId }), duel.hero.must("pass", { roomId: duel.roomId })]);
    await core.jobs.run("presence", roomId);
    const { board } = (await getJson(`${url}/api/rooms/${roomId}`)).body.state;
    expect(board.log).to.eql([]);
    expect(board.now).to.be.below(100_000);
    expect(duel.hero.state(duel.roomId).seats.hero1.bankMs).to.be.within(200_000, 300_000);
  });

  it("takes a loadout, which is secret, can be saved, and is each game's own", async () => {
    const { url } = await serve({ games });
    const { loadout, secretOptions, anytime } = (await getJson(`${url}/api/games`)).body.games[2];
    expect([loadout.name, Object.keys(loadout.schema.properties), secretOptions, anytime]).to.eql([
      "kit",
      ["picks"],
      ["password"],
      ["look"],
    ]);
    const [ada, bram] = [await player(url), await player(url)];
    expect((await ada.send("saveKit", { kit: { picks: 9, name: "Big" } })).error.message).to.match(/^kit.picks/);
    expect((await ada.send("saveKit", { kit: { picks: 2 } })).error.message).to.match(/^kit.name/);
    const { kits } = await ada.must("saveKit", { kit: { picks: 4, name: "Heavy" } });
    expect([kits, (await ada.must("listArmies", {})).armies]).to.eql([[{ picks: 4, name: "Heavy" }], []]);
    expect(await ada.code("listKits", { game: "duel" })).to.equal("INVALID");
    const { roomId } = await ada.must("createRoom", { game: "vault" });
    for (const one of [ada, bram]) await one.must("joinRoom", { roomId, as: "thief" });
    await ada.must("ready", { roomId, kit: kits[0] });
    expect((await ada.must("joinRoom", { roomId, as: "thief" })).kit).to.eql(kits[0]);
    await bram.must("ready", { roomId });
    expect(bram.state(roomId).board.bags.thief1.picks).to.equal(4);
    expect(JSON.stringify(bram.frames)).not.to.include("Heavy");
    expect((await ada.must("deleteKit", { name: "Heavy" })).kits).to.eql([]);
  });

  it("has a clock in a rated quick match, and none in a tournament of a game that keeps its own time", async () => {
    const { url } = await serve({ games });
    const both = [await player(url), await player(url)];
    for (const one of both) await one.must("quickMatch", { game: "vault" });
    const { roomId } = await both[0]!.heard("matched");
    const { state } = (await getJson(`${url}/api/rooms/${roomId}`)).body;
    expect([state.rated, state.options.turnSeconds]).to.eql([true, 60]);
    const made = await both[0]!.must("createTournament", {
      game: "wet-paint",
      format: "swiss",
      options: { turnSeconds: 10 },
    });
    expect(made.warnings).to.eql(["options.turnSeconds: Wet Paint keeps its own time, so it was ignored"]);
    expect((await getJson(`${url}/api/tournaments/${made.tournamentId}`)).body.options.turnSeconds).to.equal(0);
  });
});

describe("a room's code", () => {
  cleansUp();

  it("leads to the room as people type it, for as long as it takes players", async () => {
    const { url } = await serve({ games });
    const [ada, bram] = [await player(url), await player(url)];
    const find = async (code: string) => (await getJson(`${url}/api/codes/${encodeURIComponent(code)}`)).body;
    for (const [game, sides] of [
      ["duel", ["hero", "enemy"]],
      ["vault", TWO],
    ] as const) {
      const { roomId, code } = await ada.must("createRoom", { game, options: { private: true } });
      expect(code).to.match(/^[A-Z]{6}$/);
      for (const typed of [code, code.toLowerCase(), ` ${code.slice(0, 3)} ${code.slice(3)}`])
        expect(await find(typed)).to.eql({ roomId });
      expect((await getJson(`${url}/api/rooms/${roomId}/code`)).body).to.eql({ code });
      for (const [at, one] of [ada, bram].entries()) await one.must("joinRoom", { roomId, as: sides[at] });
      for (const one of [ada, bram]) await one.must("ready", { roomId });
      expect((await find(code)).roomId).to.equal(game === "vault" ? roomId : undefined);
      expect((await getJson(`${url}/api/rooms/${roomId}/code`)).body).to.eql({ code: game === "vault" ? code : null });
    }
  });

  it("lets a whole class in from one address, and stops a burst of guesses", async () => {
    const { url } = await serve();
    const { code } = await (await player(url)).must("createRoom", { game: "duel" });
    const statuses = (typed: string) =>
      Promise.all(Array.from({ length: 40 }, async () => (await getJson(`${url}/api/codes/${typed}`)).status));
    expect(new Set(await statuses(code))).to.eql(new Set([200]));
    expect((await statuses("AAAAAA")).filter((status) => status === 404).length).to.be.within(20, 25);
    expect((await getJson(`${url}/api/codes/${code}`)).status).to.equal(429);
  });
});
