// Tournaments with no server: the pure steps, and results from a seed.
import { expect } from "chai";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { describe as served } from "#server/features/tournaments/describe.js";
import { comeBack, join, leave, remove } from "#server/features/tournaments/entries.js";
import {
  type Verdict,
  advance,
  nextStep,
  start,
  withResult,
  withSeeds,
} from "#server/features/tournaments/progress.js";
import { type Board, type TournamentRecord, isToBePaired, openBoards } from "#server/features/tournaments/record.js";
import { must } from "../../support/table.js";

const PLAYED: Verdict[] = [["first"], ["first"], ["second"], ["second"], ["draw"]];
const FORFEITS: Verdict[] = [
  ["first", "late"],
  ["second", "late"],
  ["void", "late"],
  ["second", true],
  ["first", "inPlay"],
];

/** Its entrants are p1, p2 and so on. */
export function started(format: string, size: number, totalRounds: number | null = null): TournamentRecord {
  const entrants = Array.from({ length: size }, (_, at) => ({ playerId: `p${at + 1}`, name: `P${at + 1}` }));
  const lobby = {
    format,
    makerId: "maker",
    phase: "lobby",
    totalRounds,
    entrants,
    removed: [],
    rounds: [],
    options: {},
  };
  const record = must(start(lobby as unknown as TournamentRecord, "maker", "key")).tournament;
  return format === "knockout" ? withSeeds(record, []) : record;
}

/** To the next round, or to the end. */
export function goOn(record: TournamentRecord, key = "key"): TournamentRecord {
  for (let now = 0; nextStep(record, now); now += 60_000) record = advance(record, key, now);
  return record;
}

export function withBoards(record: TournamentRecord, rounds: Board[][]): TournamentRecord {
  return { ...record, rounds: rounds.map((boards, at) => ({ key: `r${at}`, pairedAt: 0, isOpen: true, boards })) };
}

/** Gives each match of the latest round its result, also those that are played again. */
export function playRound(record: TournamentRecord, verdictFor: (playerIds: string[], roomId: string) => Verdict) {
  for (let open = openBoards(record); open.length > 0; open = openBoards(record)) {
    let latest = { ...record.rounds.at(-1)!, isOpen: true };
    for (const { roomId, players } of open) {
      const playerIds = players.map(({ playerId }) => playerId);
      latest = withResult(latest, roomId, verdictFor(playerIds, roomId), 0, record.format === "knockout");
      if (open.length < 20) expect(withResult(latest, roomId, ["first"], 0)).to.equal(latest);
    }
    record = { ...record, rounds: record.rounds.with(-1, latest) };
  }
  return record;
}

/** Plays one through. `churn` is each entrant's chance to go, or come back, after a round, and `forfeits` each match's. */
export function playThrough(
  format: string,
  size: number,
  seed: number,
  { rounds = null as number | null, churn = 0, forfeits = 0 } = {},
) {
  const random = new QuickRandom(seed);
  let record = started(format, size, rounds);
  /** Who was to be paired in each round. */
  const present: string[][] = [];
  const inPlay: string[] = [];
  for (let round = 0; ; round++) {
    record = goOn(record, `${seed}x${round}`);
    const entrants = record.entrants.map(({ playerId }) => playerId);
    if (record.phase === "finished")
      return { ...served(record), present, known: { entrants, inPlay, unranked: record.removed } };
    expect(advance(record, "again", 0)).to.equal(record);
    // A round of byes alone is over as it is paired.
    while (present.length < record.rounds.length - 1)
      present.push(record.rounds[present.length]!.boards.map(([first]) => entrants[first]!));
    present.push(record.entrants.filter(isToBePaired).map(({ playerId }) => playerId));
    record = playRound(record, (_, roomId) => {
      const verdict = random.pick(random.fraction() < forfeits ? FORFEITS : PLAYED);
      if (verdict[1] === "inPlay") inPlay.push(roomId);
      return verdict;
    });
    for (const player of [...record.entrants, { playerId: `late${round}`, name: `Late ${round}` }]) {
      const { playerId } = player;
      if (forfeits > 0 && random.below(2) === 0) record = comeBack(record, playerId, record.rounds.length);
      if (random.fraction() >= churn) continue;
      if (!present.at(-1)!.includes(playerId)) record = (join(record, player) as any).tournament ?? record;
      else record = random.below(4) > 0 ? leave(record, playerId) : must(remove(record, "maker", playerId)).tournament;
    }
  }
}
