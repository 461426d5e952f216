// A match can be called off until each person has moved, or anyone has moved in two turns.
import type { Game } from "#shared/engine/driver/game.js";
import type { Seat } from "#shared/engine/protocol/state.js";
import { refuse } from "#shared/engine/core/outcome.js";
import type { RoomRecord, Change } from "./record.js";
import { heldSeat, NOT_SEATED } from "./seats.js";
import { asIfUnplayed } from "./loans.js";
import { halt } from "./interventions.js";

/** A lobby's record, as the match that starts from it has it. */
export function beforeFirstMoves(game: Game, { state: { lobby: _over, ...state }, secret }: RoomRecord): RoomRecord {
  const abortable = !state.tournament && game.allowAbort !== false;
  return withUnmoved(game, { state: { ...state, abortable }, secret }, Object.keys(state.seats));
}

function unmovedIn({ state: { seats }, secret }: RoomRecord): string[] {
  return secret.unmoved ?? Object.keys(seats).filter((seatId) => seats[seatId]?.moved === false);
}

/** In an outside game, `moved` could show who holds a role. */
function withUnmoved({ isDefined }: Game, { state, secret }: RoomRecord, unmoved: string[]): RoomRecord {
  const seats = Object.entries(state.seats).map(([seatId, seat]): [string, Seat] => {
    const { moved: _, ...plain } = seat;
    return [seatId, isDefined ? plain : { ...seat, moved: !unmoved.includes(seatId) }];
  });
  return { state: { ...state, seats: Object.fromEntries(seats) }, secret: isDefined ? { ...secret, unmoved } : secret };
}

/** The record once these seats have moved in its turn. */
export function withMoves(game: Game, record: RoomRecord, seatIds: string[]): RoomRecord {
  const before = unmovedIn(record);
  if (before.length === 0 && !record.state.abortable) return record;
  const unmoved = before.filter((seatId) => !seatIds.includes(seatId));
  const { state, secret } = unmoved.length < before.length ? withUnmoved(game, record, unmoved) : record;
  if (!state.abortable) return { state, secret };
  const number = state.turn?.number as number;
  const firstTurns = { ...Object.fromEntries(seatIds.map((seatId) => [seatId, number])), ...secret.firstTurns };
  const isAwaited = unmoved.some((seatId) => state.seats[seatId]?.bot === false);
  if (isAwaited && seatIds.every((seatId) => firstTurns[seatId] === number))
    return { state, secret: { ...secret, firstTurns } };
  return { state: { ...state, abortable: false }, secret: { ...secret, firstTurns: undefined } };
}

/** Such an action is a move only in a game that has no others, or that could be called off to the very end. */
export function withAnytimeAction(game: Game, record: RoomRecord, seatId: string): RoomRecord {
  if (game.outOfTurnActions?.length !== Object.keys(game.actions).length) return record;
  const { turn, seats } = record.state;
  return withMoves(game, record, game.hasViews || turn?.secret ? Object.keys(seats) : [seatId]);
}

/** The people among these seats who have made no move. */
function idleAmong(record: RoomRecord, seatIds: string[]): string[] {
  const idle = unmovedIn(record).flatMap((seatId) => (seatIds.includes(seatId) && record.state.seats[seatId]) || []);
  return idle.flatMap(({ playerId, bot }) => (bot ? [] : playerId));
}

/** A match in which someone resigns or forfeits before their first move is unrated, and if it goes on, for good. */
export function withWithdrawals(record: RoomRecord, seatIds: string[]): RoomRecord {
  const idle = idleAmong(record, seatIds);
  if (idle.length === 0) return record;
  const { state, secret } = record;
  const calledOffBy = [...new Set([...(secret.calledOffBy ?? []), ...idle])];
  return { state: { ...state, abortable: false, rated: false }, secret: { ...secret, calledOffBy } };
}

export function abort(record: RoomRecord, playerId: string): Change {
  const [seatId, seat] = heldSeat(record.state, playerId) ?? [];
  if (seatId === undefined || !seat) return NOT_SEATED;
  if (!record.state.abortable) return refuse("NOT_ABORTABLE", "The match is under way. You can still resign.");
  return calledOff(record, [seatId], "player", `${seat.name} calls the match off.`);
}

/** What a clock that runs out does to a quick match or a rematch that is not under way. Null in any other. */
export function abortByClock(record: RoomRecord): Change | null {
  const { abortable, quickMatch, rematch, turn, seats } = record.state;
  if (!abortable || !(quickMatch || rematch) || !turn || turn.secret) return null;
  const names = turn.seatIds.map((seatId) => seats[seatId]?.name).join(" and ");
  return calledOff(record, turn.seatIds, "clock", `${names} did not move in time, so the match is called off.`);
}

/** It is held only against those of `seatIds` who had not moved: the others were kept waiting. */
function calledOff(record: RoomRecord, seatIds: string[], by: "player" | "clock", message: string): Change {
  const { state, secret } = asIfUnplayed(record);
  const halted = halt({ state, secret: { ...secret, calledOffBy: idleAmong(record, seatIds) } }, "aborted", message);
  return halted.ok ? { ...halted, events: [{ type: "aborted", by, seatIds, message }] } : halted;
}
