import type { Outcome } from "#shared/engine/core/outcome.js";
import type { Action, BotLevel, GameEvent, RoomState } from "#shared/engine/protocol/state.js";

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
  /** Outages up to this moment have been given back to the clock. */
  repaidUntil: number;
  match: unknown;
}

export interface Guest {
  playerId: string;
  name: string;
}

export type LobbyCommand =
  | { type: "sit" | "switchSeat"; player: Guest; side: string }
  | { type: "rename"; player: Guest }
  | { type: "leaveSeat" | "unready"; playerId: string }
  | { type: "ready"; playerId: string; loadout?: unknown }
  | { type: "addBot"; playerId: string; side: string; level: BotLevel }
  | { type: "removePlayer"; playerId: string; seatId: string }
  | { type: "setOptions"; playerId: string; options: Record<string, unknown> }
  | { type: "passHost"; from: string; to: string };

export type PlayCommand =
  | { type: "act"; playerId: string; action: Action; turnNumber?: number }
  | { type: "resign"; playerId: string; turnNumber?: number }
  | { type: "timeOut"; turnNumber: number; deadline?: number }
  | { type: "extendClock"; turnNumber: number; deadline: number; repaidUntil: number };

export type RoomCommand = LobbyCommand | PlayCommand;

/** A command's effect. If it had nothing to do, `record` is the very one that it was given. */
export type Change = Outcome<{ record: RoomRecord; events: GameEvent[]; seatId?: string }>;
