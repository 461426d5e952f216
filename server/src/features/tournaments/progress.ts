// How a tournament moves on. Each step does nothing when it has been taken already, whoever took it.
import { SecretRandom } from "#shared/engine/chance/secret-random.js";
import { refuse } from "#shared/engine/core/outcome.js";
import { isSlow } from "#shared/engine/room/options.js";
import { DAY_MS } from "#server/platform/clock.js";
import { NOT_MAKER, OVER, type Attempt } from "./entries.js";
import { pairKnockout, replayOf } from "./pairing/knockout.js";
import { pairRoundRobin } from "./pairing/round-robin.js";
import { pairSwiss } from "./pairing/swiss.js";
import {
  type Board,
  type Forfeit,
  type Result,
  type TournamentRecord,
  isToBePaired,
  openBoards,
  roomIdOf,
  totalRoundsOf,
  type Round,
} from "./record.js";
import { entrantsNow } from "./standings.js";
import { talliesOf } from "./tie-breaks.js";

const PAIRINGS = { swiss: pairSwiss, roundRobin: pairRoundRobin, knockout: pairKnockout };
/** How long a tournament waits while too few are there to be paired, unless a turn is longer. */
const AWAY_SECONDS = 300;

const STARTED = refuse("WRONG_PHASE", "This tournament has already started.");
const TOO_FEW = refuse("TOO_FEW_ENTRANTS", "A tournament needs at least 2 entrants.");

/** `stopped` is a match that the server ended after a pause. */
export type Verdict = [result: Result, forfeit?: Forfeit] | "stopped";

export function start(tournament: TournamentRecord, askerId: string, startKey: string): Attempt {
  if (askerId !== tournament.makerId) return NOT_MAKER;
  if (tournament.startKey === startKey) return { ok: true, tournament };
  if (tournament.phase !== "lobby") return tournament.phase === "playing" ? STARTED : OVER;
  if (tournament.entrants.length < 2) return TOO_FEW;
  return {
    ok: true,
    tournament: { ...tournament, phase: "playing", totalRounds: totalRoundsOf(tournament), startKey },
  };
}

/** Calls off one that has not started, and makes the present round the last of one that has. */
export function end(tournament: TournamentRecord, now: number): TournamentRecord {
  const { phase, rounds, totalRounds } = tournament;
  if (phase === "lobby") return finished(tournament, now);
  return totalRounds === rounds.length ? tournament : { ...tournament, totalRounds: rounds.length };
}

/** A lobby's time has come. It starts if it was set to and can, and otherwise is called off. */
export function afterWaiting(tournament: TournamentRecord, now: number): TournamentRecord {
  if (tournament.phase !== "lobby") return tournament;
  const started = tournament.startsAt === null ? null : start(tournament, tournament.makerId, "on time");
  return started?.ok ? started.tournament : finished(tournament, now);
}

/** Once a round is closed: when the next one is due. Null if none follows, as things stand. */
export function nextRoundAt(tournament: TournamentRecord): number | null {
  const { format, entrants, rounds, closedAt, breakSeconds = 0 } = tournament;
  if (closedAt === undefined || rounds.length >= totalRoundsOf(tournament)) return null;
  const surviving = entrants.filter(({ isKnockedOut }) => !isKnockedOut);
  const staying = surviving.filter(({ hasLeft }) => !hasLeft).length;
  if (staying >= 2) return closedAt + (rounds.length > 0 ? Math.round(breakSeconds * 1000) : 0);
  // The last one in a knockout has a bye past those who have left.
  return format === "knockout" && staying === 1 && surviving.length > 1 ? closedAt : null;
}

/** What follows once every result of the latest round is in. Null until then. It may `wait` for those who are away. */
export function nextStep(
  tournament: TournamentRecord,
  now: number,
): "close" | "break" | "wait" | "pair" | "finish" | null {
  const { phase, format, entrants, options, closedAt } = tournament;
  if (phase !== "playing" || openBoards(tournament).length > 0) return null;
  if (closedAt === undefined) return "close";
  const due = nextRoundAt(tournament);
  if (due === null) return "finish";
  if (now < due) return "break";
  if (format === "knockout" || entrants.filter(isToBePaired).length >= 2) return "pair";
  return now < due + 1000 * Math.max(AWAY_SECONDS, isSlow(options) ? options.turnSeconds : 0) ? "wait" : "finish";
}

/** Takes the `nextStep`, for which it needs every round. A new round gets `key`, which also draws its lots. */
export function advance(tournament: TournamentRecord, key: string, now: number): TournamentRecord {
  const step = nextStep(tournament, now);
  if (step === "close")
    return { ...tournament, entrants: entrantsNow(tournament), tallies: talliesOf(tournament), closedAt: now };
  if (step === "finish") {
    const over = finished(tournament, now);
    return { ...over, tallies: talliesOf(over) };
  }
  if (step !== "pair") return tournament;
  const boards = PAIRINGS[tournament.format](tournament, SecretRandom.fromSeed(key));
  const round = { key, pairedAt: now, isOpen: false, boards };
  return { ...tournament, rounds: [...tournament.rounds, round], closedAt: undefined, heldUp: undefined };
}

/** Seeds a knockout, once. Among equals, whoever entered first is higher. */
export function withSeeds(tournament: TournamentRecord, ratings: number[]): TournamentRecord {
  const { entrants } = tournament;
  if (entrants[0]?.seed) return tournament;
  const order = [...entrants.keys()].sort((one, other) => (ratings[other] ?? 0) - (ratings[one] ?? 0));
  return { ...tournament, entrants: entrants.map((entrant, at) => ({ ...entrant, seed: order.indexOf(at) + 1 })) };
}

/** The first result that a board is given stands. One that was stopped is given again, once, or as a knockout's draw is. */
export function withResult(round: Round, roomId: string, verdict: Verdict, now: number, isKnockout = false): Round {
  const at = round.boards.findIndex(([, , result], board) => !result && roomIdOf(round, board) === roomId);
  if (at < 0) return round;
  if (verdict === "stopped" && !isKnockout && !round.again?.includes(at))
    return { ...round, again: [...(round.again ?? []), at], pairedAt: now };
  const [first, second] = round.boards[at] as Board;
  const decided: Board = [first, second, ...(verdict === "stopped" ? (["void"] as const) : verdict)];
  const replay = isKnockout ? replayOf(decided, round.boards) : [];
  const boards = [...round.boards.with(at, decided), ...replay];
  return { ...round, boards, pairedAt: replay.length > 0 ? now : round.pairedAt };
}

function finished(tournament: TournamentRecord, endedAt: number): TournamentRecord {
  return {
    ...tournament,
    phase: "finished",
    totalRounds: tournament.rounds.length,
    heldUp: undefined,
    closedAt: undefined,
    endedAt,
  };
}

/** When a tournament that has not started does so, or expires. */
export function waitsUntil({ startsAt, createdAt }: TournamentRecord): number {
  return startsAt ?? createdAt + 7 * DAY_MS;
}
