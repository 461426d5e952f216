import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import type { RoomCommand } from "#shared/engine/room/record.js";
import type { Settings } from "#server/settings.js";
import type { StoredRoom } from "./stored-room.js";

/** A game with timers stores each tick, and its players send commands as fast. */
const TIMES_MORE_WITH_TIMERS = 20;

function limitOf({ record }: StoredRoom, { maxCommandsPerRoom }: Settings): number {
  return record.secret.timers ? maxCommandsPerRoom * TIMES_MORE_WITH_TIMERS : maxCommandsPerRoom;
}

export function isAtLimit(room: StoredRoom, settings: Settings): boolean {
  return room.version >= limitOf(room, settings);
}

/** Whether a command brings a match nearer to its end, which neither a room's limit nor a full store may prevent. */
export function helpsToEnd({ type }: RoomCommand): boolean {
  return (
    type === "resign" ||
    type === "abort" ||
    type === "timeOut" ||
    type === "extendClock" ||
    type === "halt" ||
    type === "eraseName"
  );
}

/** A match at its limit still lets its players back in, and takes what brings it to an end. */
export function refuseAtLimit(room: StoredRoom, command: RoomCommand, settings: Settings): Refusal | null {
  const { phase } = room.record.state;
  if (!isAtLimit(room, settings) || phase === "finished") return null;
  if (phase === "playing" && (helpsToEnd(command) || command.type === "sit")) return null;
  return refuse(
    "ROOM_LIMIT",
    `This room has had its ${limitOf(room, settings)} commands. All that is left is to resign.`,
  );
}
