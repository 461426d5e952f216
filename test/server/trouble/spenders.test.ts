import { join } from "node:path";
import { expect } from "chai";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { playOn, player, startMatch } from "../../support/player.js";
import { ROOT, eventually, getJson, onEachStore } from "../../support/server.js";
import { ENDLESS, botMatch, guestAt, roomOf, untilRefused, watch } from "../budgets/steps.js";
import { admin } from "../moderation/steps.js";
import { SHOWDOWN, arrive, gather, isOver, table } from "../tournaments/steps.js";
import { deploy, logged, stateWhen } from "./steps.js";

const UNRULY = join(ROOT, "test/fixtures/games/unruly.js");
const VAULT = join(ROOT, "test/fixtures/games/vault.js");
const FAST = { COMMANDS_PER_SECOND: "10000", TRUST_PROXY: "on" };
const longId = (count: number) => `${count}`.padEnd(64, "x");

describe("a limit", () => {
  cleansUp();

  for (const limit of [{ MAX_COMMANDS_PER_ROOM: "20" }, { ROOM_BUDGET_MB: "0.2" }]) {
    const name = Object.keys(limit)[0];

    it(`of ${name} that one entrant spends in a lobby stops neither the other nor the countdown`, async () => {
      const { url } = await deploy({ ...FAST, ...limit, GAMES: SHOWDOWN, READY_SECONDS: "1.5" });
      const { entrants, start, until } = await gather(url, ["Ada", "Bob"]);
      await start();
      const [ada, bob] = entrants as [any, any];
      const [roomId] = await Promise.all(entrants.map((one) => arrive(one)));
      const spam = await untilRefused((count) =>
        ada.send(count % 2 ? "unready" : "ready", { roomId, commandId: longId(count) }),
      );
      expect(spam.code).to.equal("ROOM_LIMIT");
      await bob.must("ready", { roomId });
      const { phase } = await bob.sees(roomId, (state: any) => state.phase !== "lobby");
      if (phase === "playing") for (const [card, one] of entrants.entries()) await one.must("show", { roomId, card });
      expect(table(await until(isOver))).to.eql(["Bob 1", "Ada 0"]);
    });

    it(`of ${name} that one seat spends in a match pauses nothing, and the other plays on`, async () => {
      const { url } = await deploy({ ...FAST, ...limit, GAMES: UNRULY });
      const { roomId, players } = await startMatch(url, "unruly", ["player", "player"]);
      const push = (seat: number) => (count: number) =>
        players[seat]!.send("push", { roomId, commandId: longId(count) });
      expect(await untilRefused(push(0), 2000)).to.include({ code: "ROOM_LIMIT" });
      for (let count = 0; count < 20; count++) expect((await push(1)(count)).ok).to.equal(true);
      await players[0]!.must("resign", { roomId });
      expect((await roomOf(url, roomId)).state.result.winners).to.eql(["player2"]);
    });
  }

  it("does not take someone who has sat long at an open table for a flooder, when a newcomer is their only opponent", async () => {
    const { url } = await deploy({ ...FAST, ROOM_BUDGET_MB: "0.2", GAMES: VAULT });
    const { roomId, players } = await startMatch(url, "vault", ["thief", "thief"]);
    const [regular, passer] = players as [any, any];
    for (let count = 0; count < 300; count++)
      for (const one of players) await one.must("look", { roomId, commandId: longId(count) });
    await (await player(url)).must("joinRoom", { roomId, as: "thief" });
    await passer.must("leaveSeat", { roomId });
    expect(await regular.send("steal", { roomId, from: "thief3" })).to.include({ ok: true });
  });

  it("on an owner and their address, far exceeded, leaves their rated match and a neighbour's to be played out", async () => {
    const { url } = await deploy({
      ...FAST,
      GAMES: `${UNRULY} duel`,
      PLAYER_BUDGET_MB: "0.35",
      ADDRESS_BUDGET_MB: "0.35",
    });
    const [loser, neighbour] = [await guestAt(url, "198.51.100.1"), await guestAt(url, "198.51.100.1")];
    const stranger = await guestAt(url, "198.51.100.2");
    const open = async (host: any, game: string, sides: string[], options: object) => {
      const { roomId } = await host.must("createRoom", { game, options });
      for (const [at, one] of [host, stranger].entries()) await watch(one, roomId, sides[at]);
      for (const one of [host, stranger]) await one.must("ready", { roomId });
      return roomId;
    };
    const duels = [];
    for (const host of [loser, neighbour])
      duels.push({ host, roomId: await open(host, "duel", ["hero", "enemy"], { rated: true }) });
    const roomId = await open(loser, "unruly", ["player", "player"], {});
    const spam = await untilRefused((count) => loser.send("push", { roomId, commandId: longId(count) }), 5000);
    expect(spam.code).to.equal("ROOM_LIMIT");
    expect(await neighbour.code("createRoom", { game: "duel" })).to.equal("TOO_MANY_ROOMS");
    await stranger.must("push", { roomId });
    for (const duel of duels) {
      await playOn(duel.roomId, [duel.host, stranger]);
      expect((await roomOf(url, duel.roomId)).state).to.deep.nested.include({ rated: true, "result.reason": "defeat" });
    }
  });

  it("that a room reaches by itself pauses it, until the host allows more", async () => {
    const DATA_DIR = tempFolder();
    const small = await deploy({ DATA_DIR, MAX_COMMANDS_PER_ROOM: "10" });
    const roomId = await botMatch(await player(small.url), "duel", ["easy hero", "easy enemy"], {
      ...ENDLESS,
      turnSeconds: 1,
    });
    expect((await stateWhen(small.url, roomId, ({ paused }) => paused)).paused.reason).to.equal("limit");
    expect(await logged(small.lines, "MAX_COMMANDS_PER_ROOM")).to.include({ roomId, game: "duel" });
    expect((await admin(small.url, `POST /rooms/${roomId}/resume`)).error.message).to.contain("still at its limit");
    await small.kill();
    const { url } = await deploy({ DATA_DIR });
    const { seats } = await stateWhen(url, roomId, ({ turn }) => turn.number > 20);
    expect(seats.hero1.missed + seats.enemy1.missed).to.equal(0);
  });

  onEachStore((newStore) => {
    it("on replays falls on the address that finishes matches without end", async () => {
      const { url } = await deploy({
        ...newStore().env,
        ...FAST,
        REPLAY_BUDGET_MB: "0.04",
        FINISHED_ROOM_SECONDS: "0.01",
      });
      const finish = async (host: any) => {
        const roomId = await botMatch(host, "duel", ["easy hero", "easy enemy"], { rules: "classic", health: 1 });
        await eventually(async () => (await admin(url, "GET /overview")).store.rooms === 0);
        return roomId;
      };
      const isKept = async (roomId: string) => (await getJson(`${url}/api/rooms/${roomId}/replay`)).status === 200;
      const [bystander, greedy] = [await guestAt(url, "198.51.100.2"), await guestAt(url, "198.51.100.1")];
      const [early, theirFirst] = [await finish(bystander), await finish(greedy)];
      for (let batches = 0; batches < 8 && (await isKept(theirFirst)); batches++) {
        await Promise.all(Array.from({ length: 10 }, () => finish(greedy)));
      }
      const late = await finish(bystander);
      await Promise.all(Array.from({ length: 10 }, () => finish(greedy)));
      expect(await Promise.all([early, late, theirFirst].map(isKept))).to.eql([true, true, false]);
    });
  });
});
