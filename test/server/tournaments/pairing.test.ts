import { expect } from "chai";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { cheapestPairs } from "#server/features/tournaments/pairing/matching.js";
import { checkStandings, fairnessOf } from "./checker.js";
import { playThrough } from "./on-paper.js";

function checkEveryoneIsPairedOnce({ rounds, present }: ReturnType<typeof playThrough>) {
  present.forEach((playing, at) => {
    expect(rounds[at]!.flatMap(({ playerIds }) => playerIds).sort()).to.eql(playing.sort());
  });
}

/** Every way to pair these off. */
function pairings<T>([one, ...rest]: T[]): T[][][] {
  if (one === undefined) return [[]];
  return rest.flatMap((other) =>
    pairings(rest.filter((left) => left !== other)).map((more) => [[one, other], ...more]),
  );
}

describe("a tournament's pairings", () => {
  it("are the cheapest that there are, as trying every way shows", () => {
    const random = new QuickRandom(1);
    const all = pairings([0, 1, 2, 3, 4, 5, 6, 7]);
    for (let trial = 0; trial < 300; trial++) {
      const prices = Array.from({ length: 64 }, () => random.below(2) * 1e10 + random.below(50));
      const cost = (one: number, other: number) => prices[one * 8 + other]!;
      const total = (pairs: number[][]) => pairs.reduce((sum, [one, other]) => sum + cost(one!, other!), 0);
      expect(total(cheapestPairs(8, cost))).to.equal(Math.min(...all.map(total)));
    }
  });

  it("hold in a Swiss of any size from 2 to 256, with byes, leavers and latecomers", () => {
    for (let size = 2; size <= 256; size++) {
      const tournament = playThrough("swiss", size, size, { churn: 0.04, rounds: size > 40 && size < 255 ? 3 : null });
      checkEveryoneIsPairedOnce(tournament);
      if (size < 20 || size === 256) checkStandings(tournament, tournament.known);
      for (const [at, boards] of tournament.rounds.entries()) {
        expect(boards.filter(({ roomId }) => roomId === null)).to.have.length(tournament.present[at]!.length % 2);
      }
      const { repeats, lopsided } = fairnessOf(tournament);
      if (size >= 8) expect(repeats, `of ${size}`).to.equal(0);
      expect(lopsided, `of ${size}`).to.be.at.most(2);
    }
  });

  it("repeat no more opponents and byes in a round than they must, however many leave", () => {
    for (let seed = 0; seed < 60; seed++) {
      const { rounds, present } = playThrough("swiss", 3 + (seed % 5), seed, { rounds: 8, churn: 0.1 });
      const before: string[] = [];
      const nameOf = (pair: string[]) => pair.filter(Boolean).sort().join();
      const repeats = (pairs: string[][]) => before.filter((met) => pairs.map(nameOf).includes(met)).length;
      rounds.forEach((boards, at) => {
        const pairs = boards.map(({ playerIds }) => playerIds);
        const field = present[at]!.length % 2 === 0 ? present[at]! : [...present[at]!, ""];
        expect(repeats(pairs), `seed ${seed}`).to.equal(Math.min(...pairings(field).map(repeats)));
        before.push(...pairs.map(nameOf));
      });
    }
  });

  it("look ahead in a small Swiss, so that all can meet all", () => {
    for (let seed = 0; seed < 40; seed++) {
      const size = 5 + (seed % 4);
      const tournament = playThrough("swiss", size, seed, { rounds: size - 1 + (size % 2) });
      expect(fairnessOf(tournament).repeats, `seed ${seed}`).to.equal(0);
    }
  });

  it("set like scores against each other, and give the bye to the foot of the table", () => {
    const { rounds } = playThrough("swiss", 101, 7, { rounds: 2 });
    const points = new Map(rounds[0]!.flatMap((board) => board.playerIds.map((id, at) => [id, board.points![at]])));
    const scores = rounds[1]!.map(({ playerIds }) => playerIds.map((id) => points.get(id)));
    expect(scores.pop()).to.eql([0]);
    expect(scores[0]).to.eql([1, 1]);
    expect(scores.filter(([one, other]) => one !== other)).to.have.length.at.most(2);
  });

  it("have all meet all once in a round robin, on even sides", () => {
    for (const size of [...Array(24).keys()].map((at) => at + 2).concat(63, 256)) {
      const tournament = playThrough("roundRobin", size, size);
      checkEveryoneIsPairedOnce(tournament);
      expect(tournament.rounds.flat().filter(({ roomId }) => roomId)).to.have.length((size * (size - 1)) / 2);
      expect(fairnessOf(tournament), `of ${size}`).to.eql({ repeats: 0, lopsided: 1 - (size % 2) });
    }
  });

  it("give a bye to whoever was to meet a leaver in a round robin", () => {
    for (let size = 2; size <= 30; size++) {
      const tournament = playThrough("roundRobin", size, size, { churn: 0.05 });
      checkEveryoneIsPairedOnce(tournament);
      const matches = tournament.rounds.map((boards) => boards.filter(({ roomId }) => roomId));
      expect(fairnessOf({ rounds: matches }).repeats).to.equal(0);
    }
  });
});
