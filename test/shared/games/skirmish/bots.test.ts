import { botTurn } from "#shared/engine/driver/bots.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { skirmishGame } from "#shared/games/skirmish/game.js";
import { expect } from "chai";
import { must, startTable } from "../../../support/table.js";
import { stage } from "./stage.js";

/** Plays a whole match, in which every action must be one of the legal ones. */
function play(hero: string, enemy: string, options: { seed: number; pointsLimit?: number }) {
  const table = startTable(skirmishGame, ["hero", "enemy"], options);
  while (table.state.turn) {
    const seatId = table.state.turn.seatIds[0]!;
    const turn = botTurn(table.botRequest(seatId));
    const action = table.game.bots[seatId === "hero1" ? hero : enemy]!(turn);
    expect(turn.actions.map((legal) => JSON.stringify(legal))).to.include(JSON.stringify(action));
    must(table.run({ type: "act", playerId: seatId, action }, 0));
  }
  return table.state;
}

function wins(stronger: string, weaker: string, matches: number): number {
  const seeds = Array.from({ length: matches }, (_, seed) => seed);
  return seeds.filter((seed) => {
    const { result } = seed % 2 ? play(stronger, weaker, { seed }) : play(weaker, stronger, { seed });
    return result!.winner === (seed % 2 ? "hero" : "enemy");
  }).length;
}

function choice(bot: string, { skirmish: { field, schedule, progress } }: ReturnType<typeof stage>) {
  const board = {
    ...field,
    ...schedule,
    ...progress,
    units: Object.fromEntries(field.units.map((unit) => [unit.id, unit])),
  };
  const random = new QuickRandom(1);
  return skirmishGame.bots[bot]!({ state: { board }, random: () => random.fraction() } as any);
}

describe("the skirmish's bots", () => {
  it("play only legal actions, with the smallest armies and the largest", () => {
    for (const bot of Object.keys(skirmishGame.bots)) {
      for (const pointsLimit of [50, 2000])
        expect(play(bot, "greedy", { seed: 1, pointsLimit }).phase).to.equal("finished");
    }
  });

  it("repeat a seeded match", () => {
    const options = { seed: 2, pointsLimit: 150 };
    expect(play("hard", "easy", options).board).to.deep.equal(play("hard", "easy", options).board);
  });

  it("beat the level below", () => {
    expect(wins("easy", "random", 20)).to.be.at.least(16);
    expect(wins("normal", "easy", 40)).to.be.at.least(26);
  });

  it("take the most damage now, if greedy", () => {
    const position = stage({ A1: "archer", A4: "lich", D1: "goblin" });
    position.move("A1", "B1");
    expect(choice("greedy", position)).to.deep.equal({ event: "attack", payload: { unitId: "A1", targetId: "D1" } });
  });

  it("give up a kill for the beacon that wins the last round, if hard", () => {
    const position = stage({ E8: "militia", E9: "dragon+wings+spellbook", A1: "lich" });
    position.set("E9", { health: 1, ready: false });
    position.set("A1", { ready: false });
    Object.assign(position.skirmish.progress, {
      round: position.skirmish.schedule.rounds,
      score: { hero: 3, enemy: 3 },
    });
    expect(choice("normal", position).event).to.equal("attack");
    expect(choice("hard", position)).to.deep.equal({
      event: "move",
      payload: { unitId: "E8", to: { row: 5, col: 4 } },
    });
  });
});
