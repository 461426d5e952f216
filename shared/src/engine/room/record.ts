import type { NameMark } from "#shared/engine/protocol/accounts.js";
import type { Outcome } from "#shared/engine/core/outcome.js";
import type { MatchEvent } from "#shared/engine/driver/game.js";
import type { Absence } from "#shared/engine/protocol/matchmaking.js";
import type { Action, BotLevel, GameEvent, RoomState, Pause } from "#shared/engine/protocol/state.js";

/** A whole room as plain JSON. Never changed in place: each command makes a new one that shares what stayed the same. */
export interface RoomRecord {
  state: RoomState;
  secret: RoomSecret;
}

/** What is stored with a room and never served. */
export interface RoomSecret {
  /** The options as the host gave them, seed included. */
  givenOptions: Record<string, unknown>;
  /** The game's own options, with the defaults that held when they were set. */
  gameOptions: unknown;
  /** The key of the match's generator, unless the host chose a seed. */
  key: string;
  /** By seat id. */
  loadouts: Record<string, unknown>;
  /** Players whom the host removed, who may only watch. */
  removed: string[];
  /** In a rematch, the room that the group came from. */
  lastRoomId?: string;
  /** In a quick match: the side that each player asked for, if any. */
  askedSides?: Record<string, string>;
  /** The players who kept the match from getting under way. */
  calledOffBy?: string[];
  /** In an outside game: the seats that have yet to make their first move. */
  unmoved?: string[];
  /** While the match can be called off: the turn in which each seat first moved. */
  firstTurns?: Record<string, number>;
  /** Who may act, while the turn is secret. */
  onTurn?: string[];
  /** The room's chess clock. */
  bank?: { ms: number; incrementMs: number };
  /** In an outside game: `ms` of play had passed at the moment `at`, and outages up to `since` are left out. */
  playTime?: { ms: number; at: number; since: number };
  /** The seats of which the game has been told that they have no connection. */
  offline?: string[];
  /** For each seat that not everyone hears in the chat: the seats that do. */
  hearers?: Record<string, string[]>;
  /** By seat: the last turn in which it came to be heard by more than before. */
  widenedIn?: Record<string, number>;
  /** By side: the highest number of a seat that has been left. */
  usedNumbers?: Record<string, number>;
  /** The latest who have left the running match or been erased in it, so that their names can still be erased from its replay. */
  leavers?: Guest[];
  /** By player id: the saved data that the room holds. */
  saved?: Record<string, Loan>;
  /** It is raised to stop all saved data that is on its way to the room from arriving. */
  savedFence?: number;
  /** Outages up to this moment have been given back to the clock. */
  repaidUntil: number;
  /** While a fault has paused the match: the command at which the game failed. */
  failed?: RoomCommand;
  /** How many timers in a row have been set to run out at once. */
  timersAtOnce?: number;
  match: unknown;
  /** By seat id, in a game that has them. Each is served to its seat alone. */
  views?: Record<string, unknown>;
  /** The game's running timers, by name. */
  timers?: Record<string, Timer>;
}

/** In epoch milliseconds. Outages before `since` have been made up for, or came before the timer began. */
export interface Timer {
  due: number;
  since: number;
}

/** A player's saved data, while a room has it. */
export interface Loan {
  /** Names the loan in the player's record. Null if the data is kept nowhere afterwards, as for a bot. */
  revision: number | null;
  /** Left out if the player's record is to stay as it is. */
  data?: unknown;
}

export interface Guest extends NameMark {
  playerId: string;
  name: string;
}

export type LobbyCommand =
  | { type: "sit"; player: Guest; side: string; loan?: Loan }
  | { type: "switchSeat"; player: Guest; side: string; loan?: Loan }
  | { type: "rename"; player: Guest }
  | { type: "leaveSeat" | "unready"; playerId: string }
  | { type: "ready"; playerId: string; loadout?: unknown; loan?: Loan }
  | { type: "addBot"; playerId: string; side: string; level: BotLevel }
  | { type: "removePlayer"; playerId: string; seatId: string }
  | { type: "setOptions"; playerId: string; options: Record<string, unknown> }
  | { type: "readmit"; playerId: string; removedId: string }
  | { type: "passHost"; from: string; to: string }
  | AttendanceCommand;

/** What the server finds out about who is in an arranged lobby. */
export type AttendanceCommand =
  /** `readyBy` brings the countdown forward. */
  | { type: "stepAway"; playerId: string; absence: Absence; readyBy?: number }
  | { type: "comeBack"; playerId: string }
  /** Whoever is newly missed has until `backBy`. `readyBy` is the countdown with any outage made up for. */
  | { type: "rollCall"; present: string[]; backBy: number; readyBy: number | null };

export type PlayCommand =
  | { type: "act"; playerId: string; action: Action; turnNumber?: number }
  | { type: "resign"; playerId: string; turnNumber?: number }
  /** Puts a player out for a fault of theirs, as the arena does with a bot that breaks. */
  | { type: "forfeit"; playerId: string }
  | { type: "abort"; playerId: string }
  | { type: "timeOut"; turnNumber: number; deadline?: number }
  | { type: "presence"; seatId: string; isOnline: boolean }
  /** Runs the first of the game's timers, if it is due. */
  | { type: "fire" }
  /** Stores a match as today's version of its game has it. */
  | { type: "migrate" };

/** A time in which nobody could move, in epoch milliseconds. */
export interface Outage {
  from: number;
  to: number;
}

/** What the server does to a room by itself. None of it needs the game. */
export type Intervention =
  /** Puts what these outages took back on the clock and the timers. They are in order of `from`. */
  | { type: "giveTimeBack"; outages: Outage[] }
  /** The same, and then stops them. */
  | { type: "pause"; reason: Pause["reason"]; outages: Outage[]; failed?: RoomCommand }
  | { type: "resume" }
  /** Ends a match with no winner. With `cashOut`, the saved data is first changed as if everyone left. */
  | { type: "halt"; reason: string; message: string; cashOut?: boolean }
  /** Forgets the loans that have been given back. With `playerId`, it raises the fence for that player's sake. */
  | { type: "settleLoans"; revisions: Record<string, number>; playerId?: string }
  /** A player's holiday ends at this time, which is in the past if it is over. */
  | { type: "holiday"; seatId: string; until: number }
  | { type: "eraseName"; playerId: string };

export type RoomCommand = LobbyCommand | PlayCommand | Intervention;

/** Why the server, and not the game, has ended a match. */
export type HaltReason = Pause["reason"] | "aborted" | "abandoned";

/** A command's effect. If it had nothing to do, `record` is the very one that it was given. */
export type Change = Outcome<{
  record: RoomRecord;
  /** Those that everyone gets. */
  events: GameEvent[];
  /** Only if some events are private: all of them, in order. See `eventsFor`. */
  seatEvents?: MatchEvent[];
  seatId?: string;
}>;

/** The effect of a command that had nothing to do. */
export function unchanged(record: RoomRecord, seatId?: string): Change {
  return { ok: true, record, events: [], seatId };
}
