export const PROTOCOL_VERSION = 1;

export const BOT_LEVELS = ["easy", "normal", "hard"] as const;
export type BotLevel = (typeof BOT_LEVELS)[number];

export type Phase = "lobby" | "playing" | "finished";

export interface Seat {
  playerId: string;
  name: string;
  side: string;
  ready: boolean;
  /** Whether one of the server's bots plays this seat. */
  bot: boolean;
  /** The bot's level, or null for a person. */
  level: BotLevel | null;
  /** Turns missed in a row. The third forfeits. */
  missed: number;
}

export interface Turn {
  number: number;
  /** Who may act now. */
  seatIds: string[];
  /** In epoch milliseconds on the server's clock, or null in a room with no clock. */
  deadline: number | null;
}

export interface MatchResult {
  /** A side (`hero`, `enemy`), `explorers` or `mansion`. Null is a draw. */
  winner: string | null;
  reason: string;
}

/** The options of every game, as viewers see them, beside those of the room's own game. */
export interface RoomOptions {
  turnSeconds: number;
  private: boolean;
  /** Whether the host chose a seed. The seed itself is never shown. */
  seeded: boolean;
  [gameOption: string]: unknown;
}

/** Everything about a room that is public. Players and spectators get the same. */
export interface RoomState<Board = unknown> {
  game: string;
  hostId: string;
  /** Whether a host who holds no seat has said `ready`. Only a game with no set number of seats waits for that. */
  hostReady: boolean;
  phase: Phase;
  options: RoomOptions;
  /** How many seats each side has. */
  capacity: Record<string, number>;
  /** Whether the result will count towards ratings. */
  rated: boolean;
  /** Whether quick match brought these players together. */
  quickMatch: boolean;
  seats: Record<string, Seat>;
  turn: Turn | null;
  result: MatchResult | null;
  /** Null in the lobby. */
  board: Board | null;
}

/** Something that happened, with a `message` fit to show. */
export interface GameEvent {
  type: string;
  message: string;
  [detail: string]: unknown;
}

/** One step of a JSON Patch (RFC 6902). */
export type PatchOperation = { op: "add" | "replace"; path: string; value: unknown } | { op: "remove"; path: string };

/** How a room got from `version - 1` to `version`. */
export interface Diff {
  roomId: string;
  version: number;
  patch: PatchOperation[];
  events: GameEvent[];
}

/** A move in a match: the event's name and its payload. */
export interface Action<Payload = Record<string, unknown>> {
  event: string;
  payload: Payload;
}

/** The id of the seat that a player holds, or null. */
export function seatOf(state: Pick<RoomState, "seats">, playerId: string): string | null {
  for (const seatId in state.seats) if (state.seats[seatId]?.playerId === playerId) return seatId;
  return null;
}
