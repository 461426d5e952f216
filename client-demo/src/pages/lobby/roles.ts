import type { Room } from "#sdk/index.js";
import type { GameCard } from "#client/common/games/game-ui.js";
import { client } from "#client/common/session/session.js";

/** Nobody can change the seats or options of a rated quick match, or of a tournament's. */
export function isFixed({ state }: Room): boolean {
  return (state.rated && state.quickMatch) || state.tournament !== undefined;
}

/** Whether this player sets the options, adds bots and removes players. */
export function mayArrange(room: Room): boolean {
  return room.state.hostId === client.playerId && !isFixed(room);
}

/** Whether someone new could take a seat, if one is free. */
export function takesPlayers(room: Room): boolean {
  const { phase, joinable } = room.state;
  return phase === "lobby" ? !isFixed(room) : phase === "playing" && joinable === true;
}

/** Whether this player is a host with no seat, for whose word the match waits. One that must fill its seats does not. */
export function isAwaitedAsHost({ state, seatId }: Room, card: GameCard): boolean {
  const mustFill = card.mustFill && !state.minimum;
  return seatId === null && !mustFill && !state.quickMatch && !state.paused && state.hostId === client.playerId;
}

/** When those who are not ready lose their seats, in a quick match that is still on. */
export function readyBy({ state }: Room): number | null {
  return state.lobby?.readyBy ?? null;
}

export function freeSeats({ state }: Room): number {
  return Object.values(state.capacity).reduce((sum, seats) => sum + seats, 0) - Object.keys(state.seats).length;
}
