// The lobby of a tournament's match: its seats and options are fixed, and it always leads to a result.
import { refuse } from "#shared/engine/core/outcome.js";
import { type Seat, seatOf } from "#shared/engine/protocol/state.js";
import { type Change, type LobbyCommand, type RoomRecord, unchanged } from "./record.js";

const FIXED = refuse("TOURNAMENT_ROOM", "The seats and options of a tournament's match cannot be changed.");

/** The seats that lose by this command without playing: whoever gives theirs up, or is not ready in time. */
export function noShows({ state }: RoomRecord, command: LobbyCommand, now: number): string[] {
  if (!state.tournament || !state.lobby) return [];
  const seats = Object.entries(state.seats);
  if (command.type === "leaveSeat")
    return seats.flatMap(([id, seat]) => (seat.playerId === command.playerId ? id : []));
  const isOverdue = command.type === "rollCall" && Math.max(state.lobby.readyBy ?? 0, command.readyBy ?? 0) <= now;
  return isOverdue ? seats.flatMap(([id, { ready }]) => (ready ? [] : id)) : [];
}

/** Marks them, as a tournament counts such a match otherwise than one that was played. */
export function withNoShows({ state, secret }: RoomRecord, seatIds: string[], { type }: LobbyCommand): RoomRecord {
  const noShow = type === "leaveSeat" ? "gaveUp" : "late";
  const seats = Object.entries(state.seats).map(([id, seat]): [string, Seat] => [
    id,
    seatIds.includes(id) ? { ...seat, noShow } : seat,
  ]);
  return { state: { ...state, seats: Object.fromEntries(seats) }, secret };
}

/** Null for a command that does here what it does in any lobby. */
export function runInTournamentLobby(record: RoomRecord, command: LobbyCommand): Change | null {
  const { state, secret } = record;
  if (!state.tournament || !state.lobby) return null;
  switch (command.type) {
    case "sit":
      return seatOf(state, command.player.playerId) === null ? refuse("ROOM_FULL", "Both seats are held.") : null;
    case "switchSeat":
    case "addBot":
    case "removePlayer":
    case "setOptions":
    case "passHost":
      return FIXED;
    case "rollCall": {
      const { readyBy } = command;
      if (readyBy === null || readyBy <= (state.lobby.readyBy ?? 0)) return unchanged(record);
      return { ok: true, record: { state: { ...state, lobby: { ...state.lobby, readyBy } }, secret }, events: [] };
    }
    default:
      return null;
  }
}
