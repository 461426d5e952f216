import type { MatchEvent } from "#shared/engine/driver/game.js";
import type { GameEvent } from "#shared/engine/protocol/state.js";
import type { RoomRecord } from "./record.js";

/** What a seat alone sees. Null in the lobby, and in a game with no views. */
export function viewOf({ secret }: RoomRecord, seatId: string): unknown {
  return secret.views?.[seatId] ?? null;
}

/** The events that a seat gets, or with null those that everyone does. */
export function eventsFor(events: MatchEvent[], seatId: string | null): GameEvent[] {
  return events.flatMap(({ onlyFor, ...event }) => (!onlyFor || onlyFor.some((id) => id === seatId) ? [event] : []));
}

/** Who may act, also in a secret turn. */
export function seatsOnTurn({ state: { turn }, secret }: RoomRecord): string[] {
  return (turn?.secret ? secret.onTurn : turn?.seatIds) ?? [];
}

export function mayAct(record: RoomRecord, seatId: string): boolean {
  return !record.state.paused && seatsOnTurn(record).includes(seatId);
}

/** What a seat is told of its turn, where the state does not show it. */
export function ownTurn(record: RoomRecord, seatId: string): boolean | undefined {
  return record.state.turn?.secret ? mayAct(record, seatId) : undefined;
}
