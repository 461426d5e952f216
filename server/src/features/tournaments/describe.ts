// A tournament's record as it is served.
import type { Tournament, TournamentBoard, TournamentSummary } from "#shared/engine/protocol/tournaments.js";
import { slotsOf, winnerOf } from "./pairing/knockout.js";
import { nextRoundAt } from "./progress.js";
import { POINTS, type Round, type TournamentRecord, roomIdOf, totalRoundsOf, unclosedRound } from "./record.js";
import { standingsOf } from "./standings.js";

/** A round is shown once its rooms can be joined. */
function shownRounds(record: TournamentRecord): Round[] {
  return unclosedRound(record)?.isOpen === false ? record.rounds.slice(0, -1) : record.rounds;
}

export function summaryOf(record: TournamentRecord): TournamentSummary {
  const { tournamentId, name, game, format, phase, makerId, startsAt, entrants } = record;
  return {
    ...{ tournamentId, name, game, format, phase, makerId, startsAt },
    entrants: entrants.length,
    round: shownRounds(record).length,
    totalRounds: totalRoundsOf(record),
  };
}

export function describe(record: TournamentRecord): Tournament {
  const { options, sides, heldUp = null, breakSeconds = 0, closedAt } = record;
  const due = nextRoundAt(record);
  return {
    ...summaryOf(record),
    ...{ options, sides, heldUp, breakSeconds },
    nextRoundAt: heldUp === null && due !== closedAt ? due : null,
    standings: standingsOf(record),
    rounds: shownRounds(record).map((round, at) => boardsOf(record, round, at + 1)),
  };
}

function boardsOf({ format, entrants }: TournamentRecord, round: Round, number: number): TournamentBoard[] {
  const idOf = (entrant: number): string => entrants[entrant]?.playerId as string;
  const slots = format === "knockout" ? slotsOf(entrants, number) : null;
  return round.boards.map((board, at) => {
    const [first, second, result, forfeit] = board;
    const played = result && (forfeit ? "forfeit" : "played");
    const winner = slots && winnerOf(board, round.boards, entrants);
    return {
      roomId: second === null ? null : roomIdOf(round, at),
      playerIds: (second === null ? [first] : [first, second]).map(idOf),
      points: result && POINTS[result],
      ending: result === "bye" || result === "void" ? result : played,
      ...(slots && { slot: slots[first] }),
      ...(typeof winner === "number" && { winnerId: idOf(winner) }),
    };
  });
}
