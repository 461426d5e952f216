import { expect } from "chai";
import { describe as served } from "#server/features/tournaments/describe.js";
import { leave } from "#server/features/tournaments/entries.js";
import { type Verdict, end } from "#server/features/tournaments/progress.js";
import type { TournamentRecord } from "#server/features/tournaments/record.js";
import { cleansUp } from "../../support/clean-up.js";
import { player } from "../../support/player.js";
import { beat } from "../../support/rated.js";
import { serve } from "../../support/server.js";
import { ADMIN_TOKEN, admin } from "../moderation/steps.js";
import { checkAgainstRooms } from "./checker.js";
import { goOn, playRound, playThrough, started } from "./on-paper.js";
import { SHOWDOWN, alwaysShow, arrive, gather, isOver, roomsAt, show } from "./steps.js";

const seedOf = (playerId: string) => Number(playerId.slice(1));
const bySeed = ([first, second]: string[]): Verdict => [seedOf(first!) < seedOf(second!) ? "first" : "second"];
const places = ({ standings }: any) => standings.map(({ rank, name }: any) => `${rank} ${name}`);
const bracket = ({ rounds }: any) =>
  rounds.map((boards: any[]) => boards.map(({ playerIds }) => playerIds.map(seedOf).sort().join("v")).join(" "));

function playOut(record: TournamentRecord, verdictFor = bySeed) {
  for (record = goOn(record); record.phase === "playing";) record = goOn(playRound(record, verdictFor));
  return served(record);
}

describe("a knockout", () => {
  cleansUp();

  it("gives the top seeds the byes, keeps them apart, and places everyone by how far they came", () => {
    const tournament = playOut(started("knockout", 6));
    expect(bracket(tournament)).to.eql(["1 4v5 2 3v6", "1v4 2v3", "1v2"]);
    expect(places(tournament)).to.eql(["1 P1", "2 P2", "3 P3", "3 P4", "5 P5", "5 P6"]);
    for (const size of [2, 3, 17, 64, 129, 256]) {
      const { rounds, standings } = playOut(started("knockout", size));
      expect(rounds.flat().filter(({ roomId }) => roomId)).to.have.length(size - 1);
      expect(standings.map(({ seed }) => seed)).to.eql(standings.map((_, at) => at + 1));
    }
  });

  for (const verdict of [["draw"], ["void"], "stopped"] as Verdict[]) {
    it(`plays a match again after "${verdict}" with sides swapped, and after four sends the higher seed through`, () => {
      const { rounds, standings } = playOut(started("knockout", 2), () => verdict);
      const [sides, swapped] = [rounds[0]![0]!.playerIds, rounds[0]![0]!.playerIds.toReversed()];
      expect(rounds[0]!.map(({ playerIds }) => playerIds)).to.eql([sides, swapped, sides, swapped]);
      expect(rounds[0]!.map(({ winnerId }) => winnerId)).to.eql([undefined, undefined, undefined, "p1"]);
      expect(places({ standings })).to.eql(["1 P1", "2 P2"]);
    });
  }

  it("puts both out where neither comes, and gives the next opponent a bye", () => {
    const tournament = playOut(started("knockout", 8), (ids) => (ids.includes("p1") ? ["void", "late"] : bySeed(ids)));
    expect(bracket(tournament)).to.eql(["1v8 4v5 2v7 3v6", "4 2v3", "2v4"]);
    expect(places(tournament).slice(0, 4)).to.eql(["1 P2", "2 P4", "3 P3", "4 P1"]);
  });

  it("gives the final to whoever stays, and shares first place if it is ended early", () => {
    const afterSemiFinals = playRound(goOn(started("knockout", 4)), bySeed);
    expect(places(playOut(leave(afterSemiFinals, "p1")))).to.eql(["1 P2", "2 P1", "3 P3", "3 P4"]);
    expect(places(playOut(end(afterSemiFinals, 0)))).to.eql(["1 P1", "1 P2", "3 P3", "3 P4"]);
  });

  it("pairs only winners, in their slots, whoever forfeits or leaves", () => {
    for (let seed = 0; seed < 200; seed++) {
      const { rounds } = playThrough("knockout", 2 + (seed % 19), seed, { churn: 0.08, forfeits: 0.2 });
      rounds.slice(1).forEach((boards, before) => {
        for (const { playerIds, slot } of boards) {
          const came = playerIds.map((id) => rounds[before]!.find(({ winnerId }) => winnerId === id)?.slot);
          expect(came.map((from) => Math.floor(from! / 2))).to.eql(playerIds.map(() => slot));
        }
      });
    }
  });

  it("is seeded by rating, and takes nobody in once it has begun", async () => {
    const { url } = await serve({ games: ["duel"] });
    const { tournamentId, entrants, read, start } = await gather(url, ["Ada", "Bob", "Cy"], {
      game: "duel",
      format: "knockout",
    });
    await beat(url, entrants[2]!, entrants[0]!);
    await start();
    const { standings, rounds } = await read();
    expect(standings.map(({ seed, name }: any) => `${seed} ${name}`)).to.eql(["1 Cy", "2 Bob", "3 Ada"]);
    expect(rounds[0][0]).to.deep.include({ playerIds: [entrants[2]!.playerId], ending: "bye" });
    await entrants[2]!.must("leaveTournament", { tournamentId });
    for (const late of [entrants[2]!, await player(url)])
      expect(await late.code("joinTournament", { tournamentId })).to.equal("WRONG_PHASE");
  });

  it("calls both to a new room after a draw, goes past a ban, and gives its results as files", async () => {
    const { url } = await serve({ games: [SHOWDOWN], adminToken: ADMIN_TOKEN });
    const { tournamentId, entrants, until, start } = await gather(url, ["Ada", "Bob", "Cy"], { format: "knockout" });
    const [ada, bob, cy] = entrants as [any, any, any];
    alwaysShow(bob, 1);
    await start();
    for (const [nth, card] of [1, 2].entries()) await show(cy, await arrive(cy, nth), card);
    await arrive(ada);
    await admin(url, `POST /players/${ada.playerId}/ban`, { reason: "Cheating" });
    const tournament = await until(isOver);
    expect(places(tournament)).to.eql(["1 Cy", "2 Bob", "null Ada"]);
    await checkAgainstRooms(tournament, roomsAt(url));
    const file = async (name: string) =>
      (await (await fetch(`${url}/api/tournaments/${tournamentId}/${name}.csv`)).text()).trim().split("\r\n");
    expect((await file("standings")).map((line) => line.replace(/,"[^"]*"$/, ""))).to.eql([
      '"Rank","Name","Seed","Wins","Left"',
      '1,"Cy",3,2,"no"',
      '2,"Bob",2,0,"no"',
      ',"Ada",1,0,"yes"',
    ]);
    expect((await file("matches")).map((line) => line.replace(/^(\d,\d|"Round").*,/, "$1 "))).to.eql([
      '"Round" "Through"',
      '1,1 "Ada"',
      "1,2 ",
      '1,2 "Cy"',
      '2,1 "Cy"',
    ]);
  });
});
