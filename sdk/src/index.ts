export { Client } from "./client.js";
export { ConnectError, connect } from "./connect.js";
export type { ClientEvents, ClientOptions, ClientStatus } from "./client.js";
export type { Room, RoomEvents, Stored } from "./room.js";
export type * from "#shared/protocol/messages.js";
export type {
  Action,
  BotLevel,
  Diff,
  GameEvent,
  MatchResult,
  PatchOperation,
  Phase,
  RoomOptions,
  RoomState,
  Seat,
  Turn,
} from "#shared/protocol/state.js";
export type { BotTurn } from "#shared/core/game.js";
