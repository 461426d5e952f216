import type { Phase, Pause } from "./state.js";

/** What a rating must rest on to be settled: matches against people who have each played `othersMet` others. */
export const TO_SETTLE = { matches: 10, opponents: 5, othersMet: 3 };

/**
 * A player's rating in one game, on their profile.
 * @example const { rating, provisional } = profile.ratings.duel;
 */
export interface PlayerRating {
  rating: number;
  games: number;
  provisional: boolean;
  /** How many more matches, and different opponents, it takes to be settled. Both are 0 once it is. */
  needs: { matches: number; opponents: number };
  /** The latest rated matches, oldest first, each with the rating that it led to. */
  history: { at: number; change: number; rating: number }[];
}

/**
 * A row of `GET /api/me/rooms`: a room in which the player sits.
 * @example const waiting = rooms.filter((room: MyRoom) => room.isMyTurn);
 */
export interface MyRoom {
  roomId: string;
  game: string;
  phase: Phase;
  isMyTurn: boolean;
  /** Whether it is a lobby in which others sit, and this player has yet to say `ready`. */
  awaitsReady?: true;
  /** The day, if it is a try at a daily. */
  daily?: string;
  /** When the current turn runs out, whoever's it is. Null in a lobby, and with no clock. */
  deadline: number | null;
  /** While a countdown waits for this player to be ready: when it ends. */
  readyBy?: number;
  /** The tournament of which it is a match. */
  tournamentId?: string;
  /** Only while the match is paused. It is then nobody's turn, and there is no deadline. */
  paused?: Pause;
  /** Whether a turn lasts more than an hour. */
  isSlow: boolean;
  /** Those in the other seats. */
  others: { name: string; registered?: true; holidayUntil?: number }[];
  /** The room's version, by which to tell the later of two rows. */
  version: number;
}

/**
 * What a push message holds, as JSON.
 * @example self.onpush = (event) => show(event.data.json() as TurnNotice);
 */
export interface TurnNotice {
  roomId: string;
  /** The game's title. */
  title: string;
  turnNumber: number;
  deadline: number;
  others: string[];
}
