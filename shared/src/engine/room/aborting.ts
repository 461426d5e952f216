// A match is under way only once each person has moved. Until then it can be called off, and counts for nothing.
import { refuse } from "#shared/engine/core/outcome.js";
import { MISSED_TURNS_TO_FORFEIT } from "#shared/engine/protocol/limits.js";
import type { RoomState, Seat } from "#shared/engine/protocol/state.js";
import { halt } from "./interventions.js";
import type { Change, RoomRecord } from "./record.js";
import { NOT_SEATED, heldSeat, people, withSeat } from "./seats.js";

/** A lobby's record, as the match that starts from it has it. */
export function beforeFirstMoves({ state: { lobby: _over, ...state }, secret }: RoomRecord): RoomRecord {
  const seats = Object.fromEntries(Object.entries(state.seats).map(([id, seat]) => [id, { ...seat, moved: false }]));
  return { state: { ...state, seats, abortable: !state.tournament }, secret };
}

/** The record once a seat has taken its turn. */
export function withMove(record: RoomRecord, seatId: string): RoomRecord {
  const seat = record.state.seats[seatId] as Seat;
  return seat.missed === 0 && seat.moved !== false
    ? record
    : withSeat(record, seatId, { ...seat, missed: 0, moved: true });
}

/** Whoever resigns before their first move will never make one. If others play on, they do so unrated and for good. */
export function withResignation(record: RoomRecord, seatId: string): RoomRecord {
  const { state, secret } = record;
  const { playerId, moved } = state.seats[seatId] as Seat;
  if (!state.abortable || moved) return record;
  return { state: { ...state, abortable: false, rated: false }, secret: { ...secret, calledOffBy: [playerId] } };
}

/** The state of a match that could be aborted until the step that it has just taken. */
export function withAbortSettled(state: RoomState): RoomState {
  const awaited = people(state).filter(({ moved }) => !moved);
  if (awaited.length === 0) return { ...state, abortable: false };
  const isTooLate = state.result !== null || awaited.some(({ missed }) => missed >= MISSED_TURNS_TO_FORFEIT);
  return isTooLate ? { ...state, abortable: false, rated: false } : state;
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
  if (!abortable || !(quickMatch || rematch) || !turn) return null;
  const names = turn.seatIds.map((seatId) => seats[seatId]?.name).join(" and ");
  return calledOff(record, turn.seatIds, "clock", `${names} did not move in time, so the match is called off.`);
}

/** It is held only against those of `seatIds` who had not moved: the others were kept waiting. */
function calledOff({ state, secret }: RoomRecord, seatIds: string[], by: "player" | "clock", message: string): Change {
  const calledOffBy = seatIds
    .map((seatId) => state.seats[seatId] as Seat)
    .flatMap(({ playerId, moved, bot }) => (moved || bot ? [] : playerId));
  const halted = halt({ state, secret: { ...secret, calledOffBy } }, "aborted", message);
  return halted.ok ? { ...halted, events: [{ type: "aborted", by, seatIds, message }] } : halted;
}
