import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { lookUp } from "#shared/engine/core/text.js";
import type { RoomState, Seat } from "#shared/engine/protocol/state.js";
import { markOf } from "#shared/engine/protocol/accounts.js";
import type { RoomRecord, Guest, Change } from "./record.js";
import { distinctName } from "./distinct-names.js";

export const NOT_SEATED = refuse("NOT_SEATED", "You have no seat in this room.");

export function countOn(state: RoomState, side: string): number {
  return Object.values(state.seats).filter((seat) => seat.side === side).length;
}

export function firstSideWithRoom(state: RoomState): string | undefined {
  return Object.entries(state.capacity).find(([side, seats]) => countOn(state, side) < seats)?.[0];
}

export function heldSeat(state: RoomState, playerId: string): [string, Seat] | undefined {
  return Object.entries(state.seats).find(([, seat]) => seat.playerId === playerId);
}

/** The seats that no bot plays. */
export function people(state: RoomState): Seat[] {
  return Object.values(state.seats).filter(({ bot }) => !bot);
}

/** The side with the most free seats. */
export function emptiestSide(state: RoomState): string {
  const free = (side: string): number => (state.capacity[side] ?? 0) - countOn(state, side);
  return Object.keys(state.capacity).reduce((best, side) => (free(side) > free(best) ? side : best));
}

/** The id that the next to sit on a side gets. It depends on nothing but the seats, so a seeded match repeats. */
export function freeSeat(state: RoomState, side: string): Outcome<{ seatId: string }> {
  const capacity = lookUp(state.capacity, side);
  if (capacity === undefined) {
    return refuse("INVALID", `as: the sides of a ${state.game} are ${Object.keys(state.capacity).join(", ")}`);
  }
  if (countOn(state, side) >= capacity) return refuse("ROOM_FULL", `There is no free ${side} seat in this room.`);
  let number = 1;
  while (`${side}${number}` in state.seats) number++;
  return { ok: true, seatId: `${side}${number}` };
}

/** The seats by side, in the order of `capacity`, and then by number. */
export function seatsInOrder(state: RoomState): [string, Seat][] {
  const sides = Object.keys(state.capacity);
  return Object.entries(state.seats).sort(
    ([oneId, one], [otherId, other]) =>
      sides.indexOf(one.side) - sides.indexOf(other.side) ||
      oneId.length - otherId.length ||
      (oneId < otherId ? -1 : 1),
  );
}

export function withSeat(record: RoomRecord, seatId: string, seat: Seat): RoomRecord {
  return { ...record, state: { ...record.state, seats: { ...record.state.seats, [seatId]: seat } } };
}

/** Freeing a seat ends a quick match's claim to be rated: it no longer holds the players that the queue chose. */
export function withoutSeat({ state, secret }: RoomRecord, seatId: string): RoomRecord {
  const { [seatId]: _seat, ...seats } = state.seats;
  const { [seatId]: _loadout, ...loadouts } = secret.loadouts;
  return { state: { ...state, seats, rated: state.rated && !state.quickMatch }, secret: { ...secret, loadouts } };
}

export function namedIn({ seats, removed = [] }: RoomState): Guest[] {
  return [...Object.values(seats), ...removed];
}

/** All whose names the room holds. No two of them share one, so that erasing a name touches nobody else. */
export function everyoneIn({ state, secret }: RoomRecord): Guest[] {
  return [...namedIn(state), ...(secret.leavers ?? [])];
}

export function seatFor(record: RoomRecord, player: Guest, side: string): Seat {
  const person = { playerId: player.playerId, name: distinctName(player, everyoneIn(record)), ...markOf(player) };
  return { ...person, side, ready: false, bot: false, level: null, missed: 0 };
}

export function takeSeat(record: RoomRecord, seatId: string, seat: Seat): Change {
  const event = { type: "seated", seatId, message: `${seat.name} takes the ${seat.side}'s seat.` };
  return { ok: true, record: withSeat(record, seatId, seat), events: [event], seatId };
}
