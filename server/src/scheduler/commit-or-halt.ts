import { GameFault } from "#shared/engine/driver/faults.js";
import type { RoomCommand } from "#shared/engine/room/record.js";
import type { CachedRoom, Committed } from "#server/rooms/cached-room.js";

const HALT = { type: "halt", reason: "fault", message: "The game failed, and the match cannot go on." } as const;

/** For a command that the match cannot go on without. If the game fails at it, it would fail again: the match ends. */
export async function commitOrHalt(
  room: CachedRoom,
  command: RoomCommand,
  report: (error: unknown) => void,
): Promise<Committed> {
  try {
    return await room.commit(command, null);
  } catch (error) {
    if (!(error instanceof GameFault)) throw error;
    return haltForFault(room, error, report);
  }
}

export function haltForFault(room: CachedRoom, fault: GameFault, report: (error: unknown) => void): Promise<Committed> {
  report(fault);
  return room.commit(HALT, null);
}
