import type { NameMark } from "./accounts.js";
import type { PlayerRating } from "./players.js";
import type { BotLevel, Diff, MatchResult, RoomState } from "./state.js";

export type { RoomListPage, RoomListQuery, RoomSummary } from "./room-lists.js";

/** Why the server did not do something. Rely on `code`, and show `message`. */
export interface ErrorBody {
  code: string;
  message: string;
  /** With `RATE_LIMITED`: how long to wait. */
  retryAfterMs?: number;
}

/** The answer to any event. `ok: true` means stored. */
export type Answer<Details = object> = ({ ok: true } & Details) | { ok: false; error: ErrorBody };

export interface Welcome extends NameMark {
  protocol: number;
  playerId: string;
  name: string;
  /** The guest's secret. It brings back the same player. */
  token: string;
  serverTime: number;
}

export interface Snapshot<Board = unknown> {
  roomId: string;
  version: number;
  state: RoomState<Board>;
  /** For a seated player: what their seat alone sees. Null in the lobby, and in a game with no views. */
  view?: unknown;
  /** For a seated player, while the turn is secret. */
  isMyTurn?: boolean;
}

export interface Presence {
  roomId: string;
  /** The ids of the seated players who have the room open. */
  online: string[];
  spectators: number;
}

export interface ChatMessage extends NameMark {
  id: string;
  playerId: string;
  name: string;
  text: string;
  at: number;
  /** Said by a spectator. Players get these only once the match is over. */
  spectator: boolean;
  /** The game let only some seats hear it. */
  private?: true;
}

export interface RematchOffer {
  roomId: string;
  nextRoomId: string;
  game: string;
  /** The id and the name of the player who asked first. */
  playerId: string;
  name: string;
  registered?: true;
}

export interface Joined<Board = unknown> {
  seatId: string | null;
  version: number;
  state: RoomState<Board>;
  /** For a seated player: what their seat alone sees. Null in the lobby, and in a game with no views. */
  view?: unknown;
  /** For a seated player, while the turn is secret. */
  isMyTurn?: boolean;
  /** What this seat brought with `ready`, while the room is in its lobby. */
  loadout?: unknown;
}

/** A page of `GET /api/rooms/:id/replay`. Only the first has `version` and `state`. */
export interface ReplayPage {
  version?: number;
  state?: RoomState;
  diffs: Diff[];
  next: string | null;
}

/** A row of `GET /api/leaderboard`. */
export interface LeaderboardRow extends NameMark {
  playerId: string;
  name: string;
  rating: number;
  games: number;
  provisional: boolean;
}

/** A finished match in a player's history. */
export interface PastMatch {
  roomId: string;
  game: string;
  endedAt: number;
  side: string;
  outcome: "win" | "loss" | "draw";
  result: MatchResult;
  others: { playerId: string; name: string; side: string; bot: boolean; registered?: true }[];
  /** The day, if it was a try at a daily. */
  daily?: string;
  /** Null unless the match was rated. */
  ratingChange: number | null;
}

/** `GET /api/players/:id`. Matches in private rooms are listed only for the bearer of the player's token. */
export interface PlayerProfile extends NameMark {
  playerId: string;
  name: string;
  ratings: Record<string, PlayerRating>;
  /** Newest first. */
  matches: PastMatch[];
}

/** `GET /api/server`. */
export interface ServerInfo {
  protocol: number;
  /** The `PUBLIC_URL` setting, or null. */
  publicUrl: string | null;
  /** The address on the local network. Given only to a visitor on the server's own machine. */
  lanUrl: string | null;
}

/** A row of `GET /api/games`. The schemas are JSON Schema. */
export interface GameInfo {
  id: string;
  title: string;
  description: string | null;
  /** False for a game that the host has added. */
  builtIn: boolean;
  /** For a game from `duelWith` or `skirmishWith`: the built-in game whose board and actions it has. */
  basedOn: string | null;
  options: Record<string, unknown>;
  actions: Record<string, Record<string, unknown>>;
  /** With the default options, or null if some option has no default. */
  seats: Record<string, { min: number; max: number }> | null;
  turnSeconds: number;
  /** Its default chess clock, which comes before `turnSeconds`. */
  bank: { bankSeconds: number; incrementSeconds: number } | null;
  /** Whether it runs on timers, and takes no clock from a room. */
  keepsOwnTime: boolean;
  allowSeed: boolean;
  /** The actions that a seat may send out of turn. */
  anytime: readonly string[];
  /** The options that `state.options` does not show. */
  secretOptions: readonly string[];
  /** What a player may bring with `ready`. `schema` is null where the game has a form of its own. */
  loadout: { name: string; plural: string; schema: Record<string, unknown> | null } | null;
  /** Whether a running match takes newcomers, unless it is rated or a tournament's. */
  joinable: boolean;
  /** Whether it keeps something for each player, which `GET /api/me/saved/:game` gives. */
  hasSaved: boolean;
  hasBots: boolean;
  /** The bots that it offers, the weakest first. */
  bots: BotLevel[];
  /** Whether `GET /api/rooms/:id/hint` answers for its matches. */
  hasHints: boolean;
  quickMatch: { sides: readonly string[]; rated: boolean } | null;
  daily: { title: string } | null;
  /** The path of the module that draws it. */
  screen: string | null;
}
