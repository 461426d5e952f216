import type { Outlook, Phase, Score, Pause } from "./state.js";

export const ROOMS_PER_PAGE = 50;

/** A row of `GET /api/rooms`. */
export interface RoomSummary {
  roomId: string;
  game: string;
  phase: Phase;
  status: string;
  /** A room that has not changed since the first release has no `seatId` or `playerId` here. */
  seats: { seatId?: string; playerId?: string; name: string; side: string; bot: boolean; registered?: true }[];
  capacity: Record<string, number>;
  rated: boolean;
  /** Whether the running match takes newcomers. */
  joinable?: true;
  /** Only while the match is paused. */
  paused?: Pause;
  /** Null in a lobby, and in a game that has none. */
  outlook: Outlook | null;
  /** Health, beacon points or courage. Null in a lobby, and in a game that has none. */
  score: Score | null;
}

/**
 * Which page of the public rooms is wanted.
 *
 * @example
 * const query: RoomListQuery = { game: "duel", phase: "lobby", limit: 10 };
 */
export interface RoomListQuery {
  game?: string;
  phase?: Phase;
  /** From 1 to 100. The default is 50. */
  limit?: number;
  /** The `next` of the page before. */
  cursor?: string;
  /** Leaves out a room whose people are each in two rooms of the page already, so that nobody can fill it. */
  varied?: boolean;
}

/**
 * Public lobbies and running matches, newest first.
 *
 * @example
 * client.watchRooms({}, ({ rooms, next }: RoomListPage) => console.log(rooms.length, next ? "and more" : "in all"));
 */
export interface RoomListPage {
  rooms: RoomSummary[];
  next: string | null;
  /** With `varied`, how many rooms it passed over. */
  leftOut?: number;
}

/** What a page goes by in events. It is the same for everyone, so that an event is encoded once. */
export function listIdOf({ game, phase, limit, cursor, varied }: RoomListQuery): string {
  return [game, phase, limit ?? ROOMS_PER_PAGE, cursor, ...(varied ? ["varied"] : [])].join("/");
}
