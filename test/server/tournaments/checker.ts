// What must be true of a finished tournament, worked out from what is served and with none of the server's code.
import { expect } from "chai";

const tally = (counts: Map<string, number>, key: string, by = 1) => counts.set(key, (counts.get(key) ?? 0) + by);

/** How often an opponent or a bye came again, and the most by which anyone had one side more than the other. */
export function fairnessOf({ rounds }: any) {
  const [met, sides] = [new Map<string, number>(), new Map<string, number>()];
  for (const { playerIds } of rounds.flat()) {
    tally(met, [...playerIds].sort().join(" "));
    if (playerIds.length === 2) playerIds.forEach((id: string, at: number) => tally(sides, id, at === 0 ? 1 : -1));
  }
  const repeats = [...met.values()].reduce((sum, times) => sum + times - 1, 0);
  return { repeats, lopsided: Math.max(0, ...[...sides.values()].map(Math.abs)) };
}

/** The standings are what the boards add up to, in the stated order. */
export function checkStandings({ rounds, standings }: any) {
  const boards = rounds.flat();
  const [points, buchholz, berger, wins] = [0, 1, 2, 3].map(() => new Map<string, number>()) as any[];
  for (const board of boards) board.playerIds.forEach((id: string, at: number) => tally(points, id, board.points[at]));
  for (const { playerIds, points: scored } of boards) {
    if (playerIds.length === 1) expect(scored).to.eql([1]);
    else {
      for (const at of [0, 1]) {
        tally(buchholz, playerIds[at], points.get(playerIds[1 - at]));
        tally(berger, playerIds[at], points.get(playerIds[1 - at]) * scored[at]);
        tally(wins, playerIds[at], Math.floor(scored[at]));
      }
    }
  }
  const due = standings.map(({ playerId }: any) =>
    [points, buchholz, berger, wins].map((all) => all.get(playerId) ?? 0),
  );
  expect(standings.map((row: any) => [row.points, row.buchholz, row.sonnebornBerger, row.wins])).to.eql(due);
  const isAbove = (one: number[], other: number[]) => (one.map((n, at) => n - other[at]!).find(Boolean) ?? 0) > 0;
  const ranks = due.map((mine: number[]) => 1 + due.filter((theirs: number[]) => isAbove(theirs, mine)).length);
  expect(standings.map(({ rank }: any) => rank)).to.eql(ranks);
  expect(ranks).to.eql([...ranks].sort((one, other) => one - other));
}

/** Each board has a room of its own, whose players, sides and result are the board's. */
export async function checkAgainstRooms(tournament: any, stateOf: (roomId: string) => Promise<any>) {
  const { tournamentId, rounds, sides } = tournament;
  const roomIds = rounds.flat().flatMap(({ roomId }: any) => roomId ?? []);
  expect(new Set(roomIds).size).to.equal(roomIds.length);
  for (const [round, boards] of rounds.entries()) {
    for (const { roomId, playerIds, points } of boards) {
      if (roomId === null) continue;
      const { seats, result, ...state } = await stateOf(roomId);
      expect(state.tournament).to.eql({ tournamentId, round: round + 1 });
      const seatIds = playerIds.map((id: string) => Object.keys(seats).find((seat) => seats[seat].playerId === id));
      expect(seatIds.map((seatId: string) => seats[seatId].side)).to.eql(sides);
      const undecided = result.reason === "aborted" ? 0 : 0.5;
      const scored = (seatId: string) => (result.winners.length > 0 ? +result.winners.includes(seatId) : undecided);
      expect(points, roomId).to.eql(seatIds.map(scored));
    }
  }
}
