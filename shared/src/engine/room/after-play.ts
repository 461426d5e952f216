import type { Ending, Game, Match, MatchEvent, MatchTurn } from "#shared/engine/driver/game.js";
import type { MatchResult, RoomState, Seat, Turn } from "#shared/engine/protocol/state.js";
import type { RoomRecord, Change, RoomSecret } from "./record.js";
import { clockAfter } from "./clocks.js";
import { withoutLeavers } from "./open-seats.js";
import { withSavedOf } from "./loans.js";
import { outlookOf } from "./outlook.js";
import { eventsFor, seatsOnTurn } from "./seat-view.js";
import { withSeat } from "./seats.js";
import { withMoves } from "./aborting.js";
import { nextTimer, withOrders } from "./timers.js";

/**
 * The record once a match has moved on. A new turn's clock, and any timer that the match has started, run from `now`.
 * `moverId` is the seat that has taken its turn, if one has.
 */
export function afterPlay(
  game: Game,
  match: Match,
  before: RoomRecord,
  events: MatchEvent[],
  now: number,
  moverId?: string,
): Change & { ok: true } {
  const [board, ending, next] = [match.board(), match.result(), match.turn()];
  const movers = moverId === undefined ? [] : seemToHaveMoved(before.state.turn as Turn, next);
  const moved = moverId === undefined ? before : withMove(game, before, moverId, movers);
  const { turn, seats } = clockAfter(game, moved, ending ? null : next, movers, now);
  let record: RoomRecord = {
    state: { ...moved.state, phase: ending ? "finished" : "playing", turn, seats, board },
    secret: moved.secret,
  };
  if (match.seatIds) record = withoutLeavers(withSavedOf(match, record), match.seatIds());

  const { state } = record;
  state.result = ending && resultOf(game, state.seats, board, ending);
  if (ending && state.paused) state.paused = null;
  if (ending && state.abortable) state.abortable = false;
  state.outlook = outlookOf(game, state);
  record = { state, secret: secretAfter(match, record, next, now) };
  if (isStuck(game, record))
    throw new Error("The match could never go on: turn names no seat that is still in it, and no timer is running.");
  if (!events.some(({ onlyFor }) => onlyFor)) return { ok: true, record, events };
  return { ok: true, record, events: eventsFor(events, null), seatEvents: events };
}

/** An ending with the seats that won it. */
export function resultOf(
  game: Game | undefined,
  seats: RoomState["seats"],
  board: unknown,
  ending: Ending,
): MatchResult {
  const { winner, reason } = ending;
  const hasWon = (seatId: string): boolean => game?.hasWon?.(board, seatId) ?? seats[seatId]?.side === winner;
  return { winner, reason, winners: ending.winners ?? Object.keys(seats).filter(hasWon) };
}

/** The seats that may have sent an action, for someone who sees only the turn before it and the turn after. */
function seemToHaveMoved({ number, seatIds }: Turn, next: MatchTurn | null): string[] {
  if (seatIds.length < 2 || next?.number !== number || next.secret) return seatIds;
  const gone = seatIds.filter((seatId) => !next.seatIds.includes(seatId));
  return gone.length > 0 ? gone : seatIds;
}

/** Where seats have secrets, all that follows from a move must be the same whoever made it. */
function withMove(game: Game, record: RoomRecord, moverId: string, movers: string[]): RoomRecord {
  for (const seatId of movers) {
    const seat = record.state.seats[seatId] as Seat;
    if (seat.missed > 0) record = withSeat(record, seatId, { ...seat, missed: 0 });
  }
  const { turn, seats } = record.state;
  return withMoves(game, record, turn?.secret ? Object.keys(seats) : game.hasViews ? movers : [moverId]);
}

function isStuck({ outOfTurnActions }: Game, record: RoomRecord): boolean {
  const { turn, joinable } = record.state;
  if (turn === null || turn.deadline !== null || seatsOnTurn(record).length > 0) return false;
  return !joinable && !outOfTurnActions?.length && !nextTimer(record.secret);
}

function secretAfter(
  match: Match,
  { state, secret: before }: RoomRecord,
  next: MatchTurn | null,
  now: number,
): RoomSecret {
  const kept = match.secret();
  if (!match.enter) return kept === before.match ? before : { ...before, match: kept };
  const seatIds = Object.keys(state.seats);
  let hearers: RoomSecret["hearers"];
  for (const seatId of next ? seatIds : []) {
    const some = match.hearers?.(seatId);
    if (some) hearers = { ...hearers, [seatId]: some };
  }
  const timers = withOrders(before.timers, match.takeTimerOrders?.() ?? [], now);
  return {
    ...before,
    match: kept,
    views: viewsAfter(match, before.views, seatIds),
    timers: next ? timers : undefined,
    onTurn: next?.secret ? next.seatIds : undefined,
    hearers,
    widenedIn: before.hearers ? widenedAfter(before, seatIds, hearers, next?.number) : before.widenedIn,
    playTime: before.playTime ?? { ms: 0, at: now, since: now },
  };
}

/** Notes this turn for each seat that someone new now hears. With none, the match is over and everyone does. */
function widenedAfter(
  before: RoomSecret,
  seatIds: string[],
  hearers: RoomSecret["hearers"] = {},
  turnNumber = Number.MAX_SAFE_INTEGER,
): RoomSecret["widenedIn"] {
  const widened = Object.entries(before.hearers ?? {}).filter(
    ([seatId, heard]) => !hearers[seatId]?.every((id) => heard.includes(id)),
  );
  const all = { ...before.widenedIn, ...Object.fromEntries(widened.map(([seatId]) => [seatId, turnNumber])) };
  return Object.fromEntries(Object.entries(all).filter(([seatId]) => seatIds.includes(seatId)));
}

/** The same object if no view has changed, which spares comparing them again for each seat's diff. */
function viewsAfter(match: Match, before: RoomSecret["views"], seatIds: string[]): RoomSecret["views"] {
  const views = seatIds.map((seatId) => match.view?.(seatId));
  const isSame = before && seatIds.every((seatId, at) => before[seatId] === views[at]);
  if (isSame && Object.keys(before).length === seatIds.length) return before;
  return Object.fromEntries(seatIds.map((seatId, at) => [seatId, views[at]]));
}
