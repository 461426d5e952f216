import { expect } from "chai";
import { chartOf } from "#shared/games/mansion/bots/chart.js";
import { exactDanger, roughDanger } from "#shared/games/mansion/bots/whispers.js";
import { botTurn } from "#shared/engine/driver/bots.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { must, startTable } from "../../../support/table.js";

function play(bots: string[], options: object, mostRounds = 400) {
  const table = startTable(
    mansionGame,
    bots.map(() => "explorer"),
    options,
  );
  while (table.state.turn && table.state.turn.number <= mostRounds) {
    const seatId = table.state.turn.seatIds[0]!;
    const action = table.game.bots[bots[Number(seatId.at(-1)) - 1]!]!(botTurn(table.botRequest(seatId)));
    must(table.run({ type: "act", playerId: seatId, action }, 0));
  }
  return table.state as any;
}

function escapes(bot: string, difficulty: string, matches: number): number {
  const seeds = Array.from({ length: matches }, (_, seed) => seed);
  return seeds.filter((seed) => play([bot], { seed, difficulty }).result.winner === "explorers").length / matches;
}

describe("the mansion's bots", () => {
  // Small samples, so the bounds are wider than the documented figures.
  for (const [difficulty, careful, deaf] of [
    ["normal", 0.9, 0.72],
    ["hard", 0.8, 0.5],
  ] as const) {
    it(`escape ${difficulty} mansions by reading the whispers, and far less often without`, () => {
      expect(escapes("hard", difficulty, 60)).to.be.at.least(careful);
      expect(escapes("deaf", difficulty, 100)).to.be.within(0.2, deaf);
    });
  }

  it("seldom escape by walking at random", () => {
    expect(escapes("random", "normal", 200)).to.be.at.most(0.15);
  });

  it("never go round in circles, under any rules and in any company", () => {
    for (let seed = 0; seed < 12; seed++) {
      const options = {
        seed,
        size: 3 + seed,
        rules: seed % 2 ? "classic" : "standard",
        difficulty: "hard",
        courage: 1e6,
      };
      for (const bots of [["hard"], ["normal"], ["easy"], ["deaf"], ["easy", "normal", "hard", "nearest"]]) {
        expect(play(bots, options, 1000).result, `${bots} on seed ${seed}`).to.include({ winner: "explorers" });
      }
    }
  });

  it("look for the exit away from the wall on a host's floorplan", () => {
    const { board } = play(["hard"], { seed: 1, floorplan: [".....", ".E...", ".....", ".....", "....."] });
    expect(board.round).to.be.at.most(6);
  });

  it("find a safe room that only two clues together reveal", () => {
    const room = (whispers: number | null) => ({ lair: false, clues: whispers === null ? null : { whispers } });
    // B1 and A2 hold one lair between them, which is then the one that B2 hears too.
    const rooms = [
      [room(1), null, null],
      [null, room(1), null],
      [null, null, null],
    ];
    const chart = chartOf({ size: 3, rooms } as any);
    expect(roughDanger(chart)[5]).to.be.above(0);
    const danger = exactDanger(chart, 1000);
    expect([danger[1], danger[3], danger[5], danger[7]]).to.deep.equal([0.5, 0.5, 0, 0]);
  });
});
