// Seats that are taken and left while a match runs.
import type { Game } from "#shared/engine/driver/game.js";
import type { RoomState, Seat } from "#shared/engine/protocol/state.js";
import { isFixedByQuickMatch, REMOVED } from "./hosting.js";
import type { RoomRecord, Guest, Change } from "./record.js";
import { freeSeat, seatFor, takeSeat, withoutSeat } from "./seats.js";

const MOST_LEAVERS = 200;

/** The state of a match as it starts. One that counts for something is for those who began it. */
export function withOpenSeats({ has }: Game, state: RoomState): RoomState {
  if (state.rated || state.tournament || state.daily) return state;
  return { ...state, ...(has?.join && { joinable: true }), ...(has?.leave && { leavable: true }) };
}

/** Whether someone new could take a seat, if one is free. */
export function takesPlayers(state: RoomState): boolean {
  if (state.phase !== "lobby") return state.phase === "playing" && state.joinable === true;
  return !state.tournament && !isFixedByQuickMatch(state);
}

/** Whether two states of a running match have the same people, as a list of rooms shows them. */
export function hasSameSeats({ seats: before }: RoomState, { seats: after }: RoomState): boolean {
  if (before === after) return true;
  const seatIds = Object.keys(after);
  return (
    seatIds.length === Object.keys(before).length &&
    seatIds.every((id) => before[id]?.name === after[id]?.name && before[id]?.holidayUntil === after[id]?.holidayUntil)
  );
}

/** The record with a newcomer in a seat whose id has never been used. The game has yet to agree. */
export function seatLatecomer(record: RoomRecord, player: Guest, side: string): Change {
  const { state, secret } = record;
  const free = freeSeat(state, side);
  if (!free.ok) return free;
  if (secret.removed.includes(player.playerId)) return REMOVED;
  const numbers = Object.entries(state.seats).map(([id, seat]) => (seat.side === side ? numberOf(id, seat) : 0));
  const seatId = `${side}${Math.max(secret.usedNumbers?.[side] ?? 0, ...numbers) + 1}`;
  const seat = { ...seatFor(record, player, side), ready: true, ...(secret.bank && { bankMs: secret.bank.ms }) };
  return takeSeat({ state: { ...state, abortable: false }, secret }, seatId, seat);
}

/** The record with only these seats. */
export function withoutLeavers(record: RoomRecord, staying: string[]): RoomRecord {
  for (const seatId of Object.keys(record.state.seats)) {
    if (staying.includes(seatId)) continue;
    const seat = record.state.seats[seatId] as Seat;
    const { playerId, name, side } = seat;
    const { state, secret } = withoutSeat(record, seatId);
    const others = (secret.leavers ?? []).filter((one) => one.playerId !== playerId || one.name !== name);
    const usedNumbers = {
      ...secret.usedNumbers,
      [side]: Math.max(secret.usedNumbers?.[side] ?? 0, numberOf(seatId, seat)),
    };
    const offline = secret.offline?.filter((id) => id !== seatId);
    const leavers = [...others, { playerId, name }].slice(-MOST_LEAVERS);
    record = { state: { ...state, abortable: false }, secret: { ...secret, usedNumbers, offline, leavers } };
  }
  return record;
}

function numberOf(seatId: string, { side }: Seat): number {
  return Number(seatId.slice(side.length));
}
