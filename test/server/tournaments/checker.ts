// What must be true of a finished tournament, worked out from what is served and with none of the server's scoring.
import { expect } from "chai";
import { Results, Tiebreaker, TournamentType, UnplayedRoundsAdjustment } from "tiebreak";
import { scheduleOf } from "#server/features/tournaments/pairing/round-robin.js";

const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);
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

/** Who was to meet whom in a round robin, with the forfeits of those who were not paired. */
function asScheduled(boards: any[], round: number, entrants: string[]) {
  return scheduleOf(entrants.length, round).map((pair) => {
    const playerIds = pair.map((at) => entrants[at]!);
    const own = playerIds.map((id) => boards.find((board) => board.playerIds.includes(id)));
    if (pair.length === 1) return { playerIds, points: [1], ending: "bye" };
    return own[0]?.roomId ? own[0] : { playerIds, points: own.map((board) => (board ? 1 : 0)), ending: "forfeit" };
  });
}

/**
 * The standings of a finished Swiss or round robin are the library's, for the boards that are served. `entrants` are in the
 * order of entry, `unranked` were removed or banned, and `inPlay` are the rooms that were forfeited during play.
 */
export function checkStandings(
  { format, rounds: served, standings }: any,
  { entrants = [] as string[], unranked = [] as string[], inPlay = [] as string[] } = {},
) {
  const isSwiss = format === "swiss";
  const isForfeit = ({ ending, roomId }: any) =>
    ending === "void" || (ending === "forfeit" && !inPlay.includes(roomId));
  const all: any[][] = isSwiss ? served : served.map((boards: any[], at: number) => asScheduled(boards, at, entrants));
  const struck = entrants.filter((id) => {
    const due = all.flat().filter(({ playerIds }) => playerIds.length === 2 && playerIds.includes(id));
    const missed = due.filter((board) => isForfeit(board) && board.points[board.playerIds.indexOf(id)] === 0);
    return !isSwiss && due.length - missed.length < due.length / 2;
  });
  const rounds = all.map((boards) => boards.filter(({ playerIds }) => !struck.some((id) => playerIds.includes(id))));
  const matches = rounds.flat().filter(({ playerIds }) => playerIds.length === 2);
  const results = rounds.map((boards) => ({
    pairingAllocatedByes: boards.flatMap(({ playerIds }) => (playerIds.length === 1 ? playerIds : [])),
    pairings: boards.flatMap((board) => {
      const [[white, black], [scoreWhite, scoreBlack]] = [board.playerIds, board.points];
      return black ? { white, black, scoreWhite, scoreBlack, forfeited: isForfeit(board) } : [];
    }),
  }));
  const { FIDE_2023, NONE } = UnplayedRoundsAdjustment;
  const library: any = new Tiebreaker(new Results(TournamentType.SWISS, results), isSwiss ? FIDE_2023 : NONE);
  const scored = (id: string, among?: string[]): number[] =>
    matches
      .filter(
        ({ playerIds }) => playerIds.includes(id) && playerIds.every((one: string) => among?.includes(one) ?? true),
      )
      .map(({ playerIds, points }) => points[playerIds.indexOf(id)]);
  const due = new Map<string, number[]>(
    standings.map(({ playerId: id }: any) => [
      id,
      [
        library.score(id, rounds.length),
        library.buchholz(id, rounds.length),
        sum(library.adjustedGames(id, rounds.length).map((game: any) => game.opponentScore * game.gameScore)),
        scored(id).filter((points) => points === 1).length,
      ],
    ]),
  );
  expect(standings.map((row: any) => [row.points, row.buchholz, row.sonnebornBerger, row.wins])).to.eql([
    ...due.values(),
  ]);

  function encounter(one: string, other: string, tied: string[]): number {
    if (tied.some((id) => scored(id, tied).length < tied.length - 1)) return 0;
    const level = tied.filter((id) => sum(scored(id, tied)) === sum(scored(one, tied)));
    if (!level.includes(other)) return sum(scored(one, tied)) - sum(scored(other, tied));
    return level.length < tied.length ? encounter(one, other, level) : 0;
  }
  function isAbove(one: string, other: string) {
    const leads = due.get(one)!.map((value, at) => value - due.get(other)![at]!);
    const tied = () => entrants.filter((id) => !struck.includes(id) && due.get(id)![0] === due.get(one)![0]);
    if (!isSwiss && leads[0] === 0) leads[1] = encounter(one, other, tied());
    return (leads.find(Boolean) ?? 0) > 0;
  }
  const ranked = [...due.keys()].filter((id) => !struck.includes(id) && !unranked.includes(id));
  const ranks = [...due.keys()].map((id) =>
    ranked.includes(id) ? 1 + ranked.filter((other) => other !== id && isAbove(other, id)).length : null,
  );
  expect(standings.map(({ rank }: any) => rank)).to.eql(ranks);
  expect(ranks).to.eql([...ranks].sort((one, other) => (one ?? 999) - (other ?? 999)));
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
