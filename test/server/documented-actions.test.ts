import { expect } from "chai";
import { duelGame } from "#shared/games/duel/game.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { UNITS } from "#shared/games/skirmish/army/catalogue.js";
import { skirmishGame } from "#shared/games/skirmish/game.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { cleansUp } from "../support/clean-up.js";
import { type TestPlayer, player, startMatch } from "../support/player.js";
import { serve } from "../support/server.js";

/** Plays until each action has been taken, with null in every field that it leaves out, as many languages send it. */
async function takeEach(roomId: string, players: TestPlayer[], wanted: string[]) {
  const left = new Set(wanted);
  const random = new QuickRandom(1);
  const nameOf = ({ event, payload }: any) => (event === "attack" && payload.spellId ? "attack with a spell" : event);
  while (left.size > 0 && players[0]!.state(roomId).phase === "playing") {
    for (const one of players) {
      const { actions } = await one.must("legalActions", { roomId });
      if (actions.length === 0) continue;
      const action = actions.find((other: any) => left.has(nameOf(other))) ?? random.pick<any>(actions);
      const nulls = { unitId: null, spellId: null, commandId: null };
      const { version } = await one.must(action.event, { ...nulls, ...action.payload });
      await players[0]!.sees(roomId, (_, seen) => seen >= version);
      left.delete(nameOf(action));
    }
  }
  expect([...left], "actions that were never taken").to.eql([]);
}

async function resigns(one: TestPlayer, roomId: string) {
  await one.must("resign", { roomId, turnNumber: null });
  expect((await one.sees(roomId, ({ result }) => result)).result.reason).to.equal("resignation");
}

describe("each game's actions over a socket", () => {
  cleansUp();

  it("plays all of a duel's", async () => {
    const { url } = await serve();
    const { roomId, players } = await startMatch(url, "duel", ["hero", "enemy"], { rules: "classic", health: 1000 });
    const [hero, enemy] = players as [TestPlayer, TestPlayer];
    expect(duelGame.actions).to.have.keys("attack", "learnSpell", "pass");
    const { actions } = await hero.must("legalActions", { roomId });
    await hero.must("learnSpell", actions.find(({ event }: any) => event === "learnSpell").payload);
    await enemy.must("pass", { roomId });
    await hero.must("attack", { roomId, targetId: "enemy1", spellId: null });
    await hero.sees(roomId, ({ board }) => board.people.enemy1.health < 1000);
    await takeEach(roomId, players, ["attack with a spell"]);
    await resigns(hero, roomId);
  });

  it("plays all of a skirmish's", async () => {
    const { url } = await serve();
    const players = [await player(url), await player(url)];
    const options = { seed: 1, turnSeconds: 0, pointsLimit: 1000 };
    const { roomId } = await players[0]!.must("createRoom", { game: "skirmish", options });
    for (const [at, side] of ["hero", "enemy"].entries()) {
      const { id } = UNITS.find((unit) => unit.side === side && unit.traits?.caster)!;
      await players[at]!.must("joinRoom", { roomId, as: side });
      await players[at]!.must("ready", { roomId, army: { name: "Casters", units: Array(8).fill({ id }) } });
    }
    await players[0]!.sees(roomId, ({ phase }) => phase === "playing");
    await takeEach(roomId, players, [...Object.keys(skirmishGame.actions), "attack with a spell"]);
    await resigns(players[0]!, roomId);
  });

  it("plays all of a mansion's, and rubs out a mark with null", async () => {
    const { url } = await serve();
    const { roomId, players } = await startMatch(url, "mansion", ["explorer"]);
    const ada = players[0]!;
    expect(mansionGame.actions).to.have.keys("move", "mark");
    for (const mark of ["danger", "safe", "go", null]) {
      const { version } = await ada.must("mark", { roomId, row: 0, col: 1, mark });
      const { board } = await ada.sees(roomId, (_, seen) => seen >= version);
      expect(board.marks).to.eql(mark ? [{ row: 0, col: 1, mark, seatId: "explorer1" }] : []);
    }
    expect(await ada.code("mark", { roomId, row: 0, col: 1 })).to.equal("INVALID");
    await takeEach(roomId, players, ["move"]);
    await resigns(ada, roomId);
  });
});
