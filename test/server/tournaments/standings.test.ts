import { expect } from "chai";
import { describe as served } from "#server/features/tournaments/describe.js";
import { leave } from "#server/features/tournaments/entries.js";
import type { Verdict } from "#server/features/tournaments/progress.js";
import type { Board, TournamentRecord } from "#server/features/tournaments/record.js";
import { checkStandings } from "./checker.js";
import { goOn, playRound, playThrough, started, withBoards } from "./on-paper.js";

/*
 * The Swiss of 16 in the tie-break exercises of FIDE's Technical Commission (18 March 2024), with the answers as the tests of
 * Marcel Juenemann's `tiebreak` give them. "1-9" is a win for 1, "=" a draw, "f" a win by forfeit, and a number alone a bye.
 * This server gives no half-point byes, so 4 and 9 draw with a stand-in who ends on their own score, as FIDE's does.
 */
const EXERCISE = [
  "1-9 2-10 3=11 4-12 13-5 14-6 7-15 8=16",
  "1=13 2-7 3-6 4=17 15-5 8-14 10-9 16-11 12",
  "1=2 3-8 4-13 5-11 6 16-7 9=18 15-10 12f14",
  "1-15 2-16 3=4 5=7 6-10 8-13 11f9",
  "1=4 2=3 5-10 6-8 11-7 9 14-13 16-15",
];
/** Byes bring the stand-ins 17 and 18 to 3.5 and 1.5 points, with no round unplayed at the end. */
const STAND_INS = ["", "", "17", "17", "17 18"];
const BUCHHOLZ = { 1: 12.5, 2: 13, 3: 15.5, 4: 15, 5: 8.5, 8: 13.5, 11: 13.5, 16: 12.5 };
// prettier-ignore
const SONNEBORN_BERGER = {
  1: 8, 2: 9.5, 3: 10.5, 4: 9.75, 5: 4.25, 6: 6.5, 7: 3.25, 8: 5.25, 10: 1.5, 11: 5.75, 12: 4, 13: 4.25, 14: 4.5, 15: 3.5, 16: 7.25,
};

function boardOf(text: string): Board {
  const [first, sign, second] = text.split(/(\D)/);
  if (!sign) return [Number(first) - 1, null, "bye"];
  const pair = [Number(first) - 1, Number(second) - 1] as const;
  return sign === "f" ? [...pair, "first", "late"] : [...pair, sign === "=" ? "draw" : "first"];
}

/** `results` has "1-2" or "1=2" for each match that is not won by the lower number. */
function roundRobin(size: number, results: string, afterRound = (record: TournamentRecord) => record) {
  const verdictFor = (playerIds: string[]): Verdict => {
    const [first, second] = playerIds.map((id) => id.slice(1));
    if (results.includes(`${first}=${second}`) || results.includes(`${second}=${first}`)) return ["draw"];
    const isUpset = results.includes(`${first}-${second}`) || results.includes(`${second}-${first}`);
    return [first! < second! === isUpset ? "second" : "first"];
  };
  let record = goOn(started("roundRobin", size));
  while (record.phase === "playing") record = goOn(afterRound(playRound(record, verdictFor)));
  return served(record).standings;
}

const places = (standings: any[]) => standings.map(({ rank, name, points }) => `${rank} ${name} ${points}`);

describe("a tournament's standings", () => {
  it("agree with FIDE's exercises, in which some have byes, forfeit and leave", () => {
    const rounds = EXERCISE.map((boards, at) => `${boards} ${STAND_INS[at]}`.trim().split(" ").map(boardOf));
    const record = goOn({ ...withBoards(started("swiss", 18, 5), rounds), removed: ["p17", "p18"] });
    const { standings } = served(record);
    const by = (field: string) => Object.fromEntries(standings.map((row: any) => [row.playerId.slice(1), row[field]]));
    expect(by("points")).to.include({ 4: 3.5, 17: 3.5, 9: 1.5, 18: 1.5 });
    expect(by("buchholz")).to.include(BUCHHOLZ);
    expect(by("sonnebornBerger")).to.include(SONNEBORN_BERGER);
    expect(places(standings).slice(0, 5)).to.eql(["1 P2 4", "2 P3 3.5", "3 P4 3.5", "4 P1 3.5", "5 P16 3.5"]);
  });

  it("agree with the library in 1,000 tournaments with byes, forfeits, leavers and latecomers", () => {
    const seen = { byes: 0, forfeits: 0, leavers: 0, latecomers: 0, removed: 0, struck: 0 };
    for (let seed = 0; seed < 1000; seed++) {
      const [format, size] =
        seed % 4 === 0 ? ["roundRobin", 3 + (seed % 7)] : ["swiss", 17 + (seed % 11) - (seed % 3) * 7];
      const tournament = playThrough(format, size, seed, { churn: 0.08, forfeits: 0.15 });
      checkStandings(tournament, tournament.known);
      const { rounds, standings, known } = tournament;
      seen.byes += Number(rounds.flat().some(({ ending }) => ending === "bye"));
      seen.forfeits += Number(rounds.flat().some(({ ending }) => ending === "forfeit"));
      seen.leavers += Number(standings.some(({ hasLeft }) => hasLeft));
      seen.latecomers += Number(standings.length > size);
      seen.removed += Number(known.unranked.length > 0);
      seen.struck += Number(standings.filter(({ rank }) => rank === null).length > known.unranked.length);
    }
    for (const [what, times] of Object.entries(seen)) expect(times, what).to.be.above(50);
  });

  it("put the direct encounter before Sonneborn-Berger in a round robin", () => {
    // P1 beat P2, P5 and P6, while P2 beat the stronger P3, P4 and P5.
    const standings = roundRobin(6, "3-1 4-1 6-2 5-4");
    const [one, other] = ["P1", "P2"].map((name) => standings.find((row) => row.name === name)!);
    expect([one!.points, other!.points]).to.eql([3, 3]);
    expect(one!.sonnebornBerger).to.be.below(other!.sonnebornBerger);
    expect(one!.rank).to.be.below(other!.rank!);
  });

  it("strike out whoever leaves a round robin before half of it, and no one who has played half", () => {
    const leavesAfter = (round: number) => (record: TournamentRecord) =>
      record.rounds.length === round ? leave(record, "p4") : record;
    // P4 beats P1 in the first round. P1 beats the rest.
    expect(places(roundRobin(4, "4-1", leavesAfter(1)))).to.eql(["1 P1 2", "2 P2 1", "3 P3 0", "null P4 0"]);
    expect(places(roundRobin(4, "4-1", leavesAfter(2)))).to.eql(["1 P1 2", "2 P2 2", "3 P3 1", "4 P4 1"]);
  });

  it("lose nobody a point for leaving before their round of rest", () => {
    const standings = roundRobin(5, "5-1 5-2 5-3 5-4", (record) =>
      record.rounds.length === 4 ? leave(record, "p5") : record,
    );
    expect(places(standings)[0]).to.equal("1 P5 5");
  });
});
