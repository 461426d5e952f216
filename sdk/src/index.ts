export { Client } from "./client.js";
export { ConnectError, connect } from "./connect.js";
export type { Answers, ArmyList, Joined, Stored } from "./built-in-games.js";
export type { ClientEvents, ClientOptions, ClientStatus } from "./client-types.js";
export type { Account, Login } from "./account.js";
export type { AccountInfo, DeviceInfo } from "#shared/engine/protocol/accounts.js";
export type { Moderation } from "./moderation.js";
export type { HallInfo, ModeratorNote, NamedPlayer } from "#shared/engine/protocol/moderation.js";
export type { Room, RoomEvents, RoomOf } from "./room.js";
export type { Challenges } from "./challenges.js";
export type { Absence, ArrangedLobby, Challenge, SearchStatus } from "#shared/engine/protocol/matchmaking.js";
export type { Tournaments } from "./tournaments.js";
export type {
  Tournament,
  TournamentBoard,
  TournamentStanding,
  TournamentSummary,
  TournamentTerms,
} from "#shared/engine/protocol/tournaments.js";
export type { DailyPage, DailyRow, DailyTry } from "#shared/engine/protocol/daily.js";
export type { GameOf } from "./known-games.js";
export type { ServerEvents } from "#shared/engine/protocol/events.js";
export type * from "#shared/engine/protocol/messages.js";
export type { MyRoom, PlayerRating } from "#shared/engine/protocol/players.js";
export type {
  Action,
  BotLevel,
  Diff,
  GameEvent,
  MatchResult,
  Outlook,
  Pause,
  PatchOperation,
  Phase,
  RoomOptions,
  RoomState,
  Seat,
  Turn,
} from "#shared/engine/protocol/state.js";
export type { BotTurn } from "#shared/engine/driver/game.js";
