import { expect } from "chai";
import { botTurn } from "#shared/engine/driver/bots.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { must, startTable } from "../../../support/table.js";

/** With PARTIES set, this plays that many hard mansions in each way, and prints the figures of docs/figures.md. */
const MANSIONS = Number(process.env.PARTIES ?? 20);
const FIRST_SEED = 500_000;

/** Each explorer's score, or null if they were lost. In file, each takes the step of whoever left that room before them. */
function play(explorers: number, seed: number, inFile: boolean): (number | null)[] {
  const table = startTable(mansionGame, Array(explorers).fill("explorer"), { seed, difficulty: "hard" });
  const steps = new Map<string, any>();
  for (let state: any = table.state; state.turn; state = table.state) {
    const seatId = state.turn.seatIds[0];
    const { row, col } = state.board.players[seatId];
    const request = table.botRequest(seatId);
    const here = `${state.turn.number} ${row} ${col}`;
    const lead = inFile ? steps.get(here)?.payload.direction : undefined;
    const action =
      request.actions.find(({ payload }) => payload.direction === lead) ?? table.game.bots.normal!(botTurn(request));
    steps.set(here, action);
    must(table.run({ type: "act", playerId: seatId, action }, 0));
  }
  return Object.values<any>((table.state.board as any).players).map(({ score }) => score ?? null);
}

function measure(explorers: number, inFile = false) {
  const scores = Array.from({ length: MANSIONS }, (_, at) => play(explorers, FIRST_SEED + at, inFile)).flat();
  const escaped = scores.filter((score) => score !== null);
  const total = escaped.reduce((sum, score) => sum + score, 0);
  return { escaped: (100 * escaped.length) / scores.length, score: total / scores.length };
}

describe("a party in a hard mansion", function () {
  this.timeout(this.timeout() + MANSIONS * 3000);

  it("does better by splitting the work than alone, or in single file", () => {
    const [alone, split, inFile] = [measure(1), measure(4), measure(4, true)];
    if (process.env.PARTIES) console.table({ alone, "2 split": measure(2), "4 split": split, "4 in file": inFile });
    for (const other of [alone, inFile]) {
      expect(split.escaped).to.be.at.least(Math.max(95, other.escaped));
      expect(split.score).to.be.above(1.2 * other.score);
    }
  });
});
