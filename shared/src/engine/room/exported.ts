import type { PatchOperation } from "#shared/engine/protocol/state.js";
import type { MatchEvent } from "#shared/engine/driver/game.js";
import type { RoomCommand, Outage, RoomRecord } from "./record.js";

export const EXPORT_FORMAT = 1;

/** A command, and what came of it. */
export interface ExportedStep {
  /** The room's version after it. */
  version: number;
  /** In epoch milliseconds. */
  at: number;
  command: RoomCommand;
  /** Outages that were given back just before it. */
  outages?: Outage[];
  /** JSON Patches on the record's `state` and `secret`. */
  patch: PatchOperation[];
  secretPatch: PatchOperation[];
  /** Those for some seats alone name them in `onlyFor`. */
  events: MatchEvent[];
}

/** One match with its secrets and every command, as `duskhall admin export` gives it. */
export interface MatchExport {
  exportFormat: number;
  roomId: string;
  game: string;
  /** `record` is the room at this version and this time. It is above 0 if the beginning was not kept. */
  version: number;
  at: number;
  record: RoomRecord;
  steps: ExportedStep[];
}
