import type { NameMark } from "./accounts.js";
import type { DailyMark } from "./daily.js";
import type { MatchmakingState } from "./matchmaking.js";

export const PROTOCOL_VERSION = 1;

export const BOT_LEVELS = ["easy", "normal", "hard"] as const;
/** `random` is what a game has in place of the levels, if no bot can do better. */
export type BotLevel = (typeof BOT_LEVELS)[number] | "random";

export type Phase = "lobby" | "playing" | "finished";

export interface Seat extends NameMark {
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
  /** Whether this seat has made a move. Left out in the lobby, in an outside game, and in a match of the first release. */
  moved?: boolean;
  /** With a chess clock: what the seat had left when the turn began. */
  bankMs?: number;
  /** In a slow game: the clock stands still until then, whenever it is this seat's turn. It may be in the past. */
  holidayUntil?: number;
  /** In a tournament's match that was not played: this seat was not ready in time, or was given up. */
  noShow?: "late" | "gaveUp";
}

export interface Turn {
  number: number;
  /** Who may act now. Empty if that is `secret`. */
  seatIds: string[];
  /** Each seat is told only whether it may act itself, by `isMyTurn`. */
  secret?: true;
  /** The clock that this turn has in place of the room's. */
  seconds?: number;
  /** In epoch milliseconds on the server's clock, or null in a room with no clock. */
  deadline: number | null;
}

export interface MatchResult {
  /** The side that won, or the game's word for whatever beat the players. Null is a draw. */
  winner: string | null;
  reason: string;
  /** The ids of the seats that won. */
  winners: string[];
}

/** Who is winning. It follows from the board alone, so it gives away no secret. */
export interface Outlook {
  /** Each side's chance to win from here: whole percents as fractions, which add up to 1. Once it is over, the result. */
  chances: Record<string, number>;
  /** A key of `chances`, or null when it is too close to call. */
  leader: string | null;
  /** One sentence fit to show. */
  message: string;
}

/** The plain score of a match, such as `{measure: "health", sides: {hero: 100, enemy: 75}}`. */
export interface Score {
  measure: string;
  sides: Record<string, number>;
}

/** The options of every game, as viewers see them, beside those of the room's own game. */
export interface RoomOptions {
  /** 0 with no clock, and with a chess clock, which the options `bankSeconds` and `incrementSeconds` then give. */
  turnSeconds: number;
  private: boolean;
  /** Whether the host chose a seed. The seed itself is never shown. */
  seeded: boolean;
  [gameOption: string]: unknown;
}

/**
 * Why the server has stopped a match's clocks, and when. The match goes on by itself once the cause has gone.
 * @example if (room.state.paused?.reason === "fault") console.log("The game has a bug.");
 */
export interface Pause {
  /** The game failed, no server has the game, or the room has grown as large as one may. */
  reason: "fault" | "unserved" | "limit";
  /** In epoch milliseconds. The seat on turn has `turn.deadline - since` left. */
  since: number;
}

/** Everything about a room that is public. Players and spectators get the same. */
export interface RoomState<Board = unknown> extends MatchmakingState {
  game: string;
  /** In a game from `duelWith` or `skirmishWith`: the built-in game whose board and actions it has. */
  basedOn?: string;
  hostId: string;
  /** Whether a host who holds no seat has said `ready`. Only a game with no set number of seats waits for that. */
  hostReady: boolean;
  phase: Phase;
  options: RoomOptions;
  /** How many seats each side has. */
  capacity: Record<string, number>;
  /** In an outside game that need not fill its seats, how many each side needs. */
  minimum?: Record<string, number>;
  /** Whether the result will count towards ratings. */
  rated: boolean;
  /** Whether quick match brought these players together. */
  quickMatch: boolean;
  /** Only in a room that the host's own program made: the players whom it seated. They and the options are fixed. */
  heldFor?: string[];
  /** Only in someone's try at a daily. */
  daily?: DailyMark;
  /** Whether a free seat can be taken while the match runs. */
  joinable?: true;
  /** Whether a seat can be left while the match runs, with no loss. */
  leavable?: true;
  seats: Record<string, Seat>;
  turn: Turn | null;
  /** Left out or null unless the match is paused. */
  paused?: Pause | null;
  result: MatchResult | null;
  /** Null in the lobby, and in a game that has none. */
  outlook: Outlook | null;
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
  /** A seated player's also hold those that were for their seat alone. */
  events: GameEvent[];
  /** For a seated player whose view changed: a patch on that view. */
  viewPatch?: PatchOperation[];
  /** For a seated player, while the turn is secret. */
  isMyTurn?: boolean;
  /** For the sender of the action that made this diff, if its id begins with `ECHO`. */
  commandId?: string;
}

/** Begins the `commandId` of an action whose sender has drawn it already, and so has to know its diff from the others. */
export const ECHO = "~";

/** A move in a match: the event's name and its payload. */
export interface Action<Payload = Record<string, unknown>> {
  event: string;
  payload: Payload;
}

export function isBotId(playerId: string): boolean {
  return playerId.startsWith("bot:");
}

/** The id of the seat that a player holds, or null. */
export function seatOf(state: Pick<RoomState, "seats">, playerId: string): string | null {
  for (const seatId in state.seats) if (state.seats[seatId]?.playerId === playerId) return seatId;
  return null;
}

/** Whether anyone can see that a seat may act now: it is on a turn that is not secret, and the match is not paused. */
export function mayMove({ turn, paused }: Pick<RoomState, "turn" | "paused">, seatId: string): boolean {
  return !paused && turn?.seatIds.includes(seatId) === true;
}

/** How a finished match went for a seat. Histories, ratings, screens and the arena all ask here. */
export function outcomeOf({ winner, winners }: MatchResult, seatId: string): "win" | "loss" | "draw" {
  if (winners.includes(seatId)) return "win";
  return winner === null ? "draw" : "loss";
}

/** The seats whose chess clocks are running. */
export function runningBanks({ turn, seats }: Pick<RoomState, "turn" | "seats">): string[] {
  if (!turn || turn.seconds !== undefined) return [];
  return turn.seatIds.filter((seatId) => seats[seatId]?.bankMs !== undefined);
}

/** How long this turn's clock was when it started. */
export function turnMs(state: Pick<RoomState, "turn" | "seats" | "options">): number {
  const banks = runningBanks(state).map((seatId) => state.seats[seatId]?.bankMs as number);
  return banks.length > 0 ? Math.min(...banks) : Math.round((state.turn?.seconds ?? state.options.turnSeconds) * 1000);
}

/** What a seat's chess clock shows at a moment on the server's clock. Null in a room that has none. */
export function bankLeft(state: RoomState, seatId: string, now: number): number | null {
  const bankMs = state.seats[seatId]?.bankMs ?? null;
  if (bankMs === null || !runningBanks(state).includes(seatId)) return bankMs;
  const spent = turnMs(state) - ((state.turn?.deadline as number) - (state.paused?.since ?? now));
  return Math.max(0, bankMs - Math.max(0, spent));
}
