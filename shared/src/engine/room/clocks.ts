// All that a clock shows follows from the public turn, so it tells nobody who sent an action.
import type { Game, MatchTurn } from "#shared/engine/driver/game.js";
import { type RoomState, type Turn, runningBanks, type Seat, bankLeft, turnMs } from "#shared/engine/protocol/state.js";
import type { RoomRecord, RoomSecret, Outage } from "./record.js";
import { withSeat } from "./seats.js";
import { clockRunsFrom } from "./holidays.js";

/** Clients take a moment to find a server again once there is one. */
export const TIME_TO_RECONNECT_MS = 2000;
/** For a game with no clock of its own, where there must be one. */
const USUAL_TURN_SECONDS = 60;

/** The clock of a turn that nobody may hold up for ever. */
export function usualClock({ keepsOwnTime, turnSeconds }: Game): number {
  return keepsOwnTime ? 0 : turnSeconds || USUAL_TURN_SECONDS;
}

/** The option `turnSeconds` for a match that must have a clock, such as a tournament's. None if its game has a bank. */
export function neededClock(game: Game): number | undefined {
  return game.bank ? undefined : usualClock(game);
}

/** The record of a match as it starts, with each seat's bank full. */
export function withBanks(record: RoomRecord): RoomRecord {
  const { bank } = record.secret;
  for (const [seatId, seat] of bank ? Object.entries(record.state.seats) : [])
    record = withSeat(record, seatId, { ...seat, bankMs: bank?.ms });
  return record;
}

/**
 * The turn that follows, and the seats with their banks charged. No clock runs while it is plainly nobody's move.
 * `movers` get the increment.
 */
export function clockAfter(
  game: Game,
  { state, secret: { bank } }: RoomRecord,
  next: MatchTurn | null,
  movers: string[],
  now: number,
): Pick<RoomState, "turn" | "seats"> {
  const last = state.turn;
  let turn: Turn | null = null;
  if (next) {
    turn = { number: next.number, seatIds: next.secret ? [] : next.seatIds, deadline: null };
    if (next.secret) turn.secret = true;
    // A bank that ran in a secret turn would show whose turn it was.
    const seconds = next.seconds ?? (next.secret && bank ? usualClock(game) : undefined);
    if (seconds !== undefined) turn.seconds = seconds;
    const clock = seconds ?? (game.keepsOwnTime ? 0 : state.options.turnSeconds);
    const running = turn.number === last?.number && seconds === last.seconds ? last.deadline : null;
    const left = running === null ? Math.round(clock * 1000) : running - clockRunsFrom(state, now);
    if (clock > 0 && (next.secret || next.seatIds.length > 0))
      turn.deadline = clockRunsFrom({ turn, seats: state.seats }, now) + left;
  }
  return bank ? banksAfter(state, turn, movers, bank.incrementMs, now) : { turn, seats: state.seats };
}

/** A bot is never charged, as it waits for the server. */
function banksAfter(
  state: RoomState,
  turn: Turn | null,
  movers: string[],
  incrementMs: number,
  now: number,
): Pick<RoomState, "turn" | "seats"> {
  const [ran, runs] = [runningBanks(state), runningBanks({ turn, seats: state.seats })];
  const isSameTurn = turn?.number === state.turn?.number;
  const goesOn = isSameTurn && runs.every((seatId) => ran.includes(seatId));
  let { seats } = state;
  for (const seatId of ran) {
    const seat = seats[seatId] as Seat;
    const isDone = !isSameTurn || !runs.includes(seatId);
    if (seat.bot || (goesOn && !isDone)) continue;
    const bankMs = (bankLeft(state, seatId, now) as number) + (isDone && movers.includes(seatId) ? incrementMs : 0);
    seats = { ...seats, [seatId]: { ...seat, bankMs: Math.round(bankMs) } };
  }
  if (!turn || runs.length === 0) return { turn, seats };
  const began = goesOn ? (state.turn?.deadline as number) - turnMs(state) : now;
  return { turn: { ...turn, deadline: began + turnMs({ ...state, turn, seats }) }, seats };
}

/** The seats whose banks end at the turn's deadline. */
export function outOfBank(state: RoomState): string[] {
  return runningBanks(state).filter((seatId) => state.seats[seatId]?.bankMs === turnMs(state));
}

/** Milliseconds of play since the match began. */
export function playedMs({ playTime }: RoomSecret, now: number): number {
  return playTime ? playTime.ms + Math.max(0, now - playTime.at) : 0;
}

/** The record with these outages left out of its time of play. The very same one if that has been done. */
export function withPlayStopped(record: RoomRecord, outages: Outage[]): RoomRecord {
  let { secret } = record;
  for (const { from, to } of outages) {
    if (!secret.playTime || to <= secret.playTime.since) continue;
    secret = { ...secret, playTime: { ms: playedMs(secret, from), at: to + TIME_TO_RECONNECT_MS, since: to } };
  }
  return secret === record.secret ? record : { ...record, secret };
}
