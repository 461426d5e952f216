import { expect } from "chai";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { pointsOf } from "#shared/games/skirmish/army/muster.js";
import { cleansUp } from "../support/clean-up.js";
import { playOn, player } from "../support/player.js";
import { serve } from "../support/server.js";
import { KEEP_ALL, embeddedFixture } from "./fixtures.js";

async function reopen() {
  const { options, recorded } = await embeddedFixture(1);
  const { url } = await serve({ ...options, ...KEEP_ALL });
  const players = await Promise.all(recorded.players.map(({ token }: any) => player(url, { token })));
  return { recorded, players };
}

/** Plays a stored match to its end by seeded moves, attacking whenever it can. */
async function playOut(at: number, seed: number) {
  const { recorded, players } = await reopen();
  const [roomId, random] = [recorded.live[at], new QuickRandom(seed)];
  await players[0].must("joinRoom", { roomId, as: "spectator" });
  await playOn(roomId, players, Infinity, (actions) => {
    const attacks = actions.filter(({ event }) => event === "attack");
    return random.pick(attacks.length > 0 ? attacks : actions);
  });
  await players[0].sees(roomId, ({ phase }: any) => phase === "finished");
  const events = players[0].frames.flatMap(([name, frame]: any) => (name === "ack" ? [] : (frame?.events ?? [])));
  return { ...players[0].state(roomId), attacks: events.filter(({ type }: any) => type === "attacked") };
}

// The expected figures are what the first release's own server gave for the same store and the same moves.
describe("what the first release began, after the games were rebalanced", () => {
  cleansUp();

  it("ends a duel with the spells of that time, those still in the deck included", async () => {
    const { result, board, attacks } = await playOut(0, 1);
    expect(result).to.include({ winner: "enemy", reason: "defeat" });
    expect(attacks.map(({ damage }: any) => damage)).to.eql([8, 16, 7, 16, 8, 13, 17, 16, 15, 16, 6]);
    expect(attacks[1].spellId).to.equal("silver-arrow");
    expect(Object.values(board.people).map(({ health }: any) => health)).to.eql([0, 7]);
  });

  it("ends a skirmish with the units of that time, and with no limit on an attack's damage", async () => {
    const { result, board, attacks } = await playOut(1, 2);
    expect(result).to.include({ winner: "hero", reason: "beacons" });
    expect(board.score).to.eql({ hero: 9, enemy: 0 });
    expect(attacks.map(({ damage }: any) => damage)).to.eql([4, 1, 0, 1, 2, 3, 3, 2, 2, 1, 1]);
    expect(Object.values(board.units).map(({ health }: any) => health)).to.eql([
      5, 8, 0, 1, 4, 4, 6, 0, 4, 4, 10, 6, 0,
    ]);
  });

  it("fields the army that a stored lobby had accepted, at whatever it costs now", async () => {
    const { recorded, players } = await reopen();
    const [roomId, [army]] = [recorded.lobby, recorded.armies];
    await players[1].must("joinRoom", { roomId, as: "enemy" });
    await players[1].must("ready", { roomId });
    await players[1].sees(roomId, ({ phase }: any) => phase === "playing");
    const { armies, units } = players[1].state(roomId).board;
    expect(armies.hero).to.include({ name: army.name, points: pointsOf(army.units) });
    expect(units.h1.upgrades).to.eql(["Keen Blade", "Shield"]);
  });

  it("opens a saved army, and says by how much it is over a new room's limit", async () => {
    const [ada] = (await reopen()).players;
    const [army] = (await ada.must("listArmies", {})).armies;
    const pointsLimit = pointsOf(army.units) - 7;
    const { roomId } = await ada.must("createRoom", { game: "skirmish", options: { pointsLimit } });
    await ada.must("joinRoom", { roomId, as: "hero" });
    expect((await ada.send("ready", { roomId, army })).error.message).to.include("7 points over the limit");
  });
});
