import type { MyRoom } from "./players.js";

/** The order of a player's rooms: those that wait for them, then other matches, then lobbies; each by its deadline. */
export function byUrgency(one: MyRoom, other: MyRoom): number {
  const group = ({ isMyTurn, awaitsReady, phase }: MyRoom): number =>
    isMyTurn || awaitsReady ? 0 : phase === "playing" ? 1 : 2;
  const deadline = (room: MyRoom): number => room.deadline ?? Number.MAX_SAFE_INTEGER;
  return group(one) - group(other) || deadline(one) - deadline(other);
}

export const HOLIDAY_DAYS = 10;

/** `GET /api/me/holiday`. */
export interface Holiday {
  /** Null unless the player is on holiday. */
  until: number | null;
  daysLeft: number;
}
