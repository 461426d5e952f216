import type { Room } from "#sdk/index.js";
import { client } from "#client/common/session/session.js";

/** Nobody can change the seats or options of a rated quick match, or of a tournament's. */
export function isFixed({ state }: Room): boolean {
  return (state.rated && state.quickMatch) || state.tournament !== undefined;
}

/** Whether this player sets the options, adds bots and removes players. */
export function mayArrange(room: Room): boolean {
  return room.state.hostId === client.playerId && !isFixed(room);
}

/** When those who are not ready lose their seats, in a quick match that is still on. */
export function readyBy({ state }: Room): number | null {
  return state.lobby?.readyBy ?? null;
}

export function freeSeats({ state }: Room): number {
  return Object.values(state.capacity).reduce((sum, seats) => sum + seats, 0) - Object.keys(state.seats).length;
}
