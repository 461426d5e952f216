import type { RoomState } from "#shared/engine/protocol/state.js";
import type { LobbyCommand } from "#shared/engine/room/record.js";
import { totalAttendance } from "#server/rooms/audience.js";
import { dueTime } from "#server/rooms/schedule.js";
import { type Next, type Task, type TaskContext, idleUntil } from "./task.js";

/** What keeps those who are in a lobby from waiting for ever on someone who is not. */
function inPlaceOfTheAbsent({ hostId, seats, quickMatch }: RoomState, present: string[]): LobbyCommand | null {
  const heir = Object.values(seats).find(({ playerId }) => present.includes(playerId));
  if (!heir) return null;
  const noShow = Object.values(seats).find(
    ({ playerId, ready }) => quickMatch && !ready && !present.includes(playerId),
  );
  if (noShow) return { type: "leaveSeat", playerId: noShow.playerId };
  return present.includes(hostId) ? null : { type: "passHost", from: hostId, to: heir.playerId };
}

/** A lobby's mark is the last time that someone was found in it. */
export async function inLobby(context: TaskContext, { room, stored, mark }: Task): Promise<Next> {
  const { logs, settings } = context;
  const { state } = stored.record;
  const due = dueTime(state, stored.at, settings);
  if (due > context.now()) return { due };
  const { players, spectators } = totalAttendance(await logs.attendances(room.id));
  const command = room.game && inPlaceOfTheAbsent(state, players);
  if (command && (await room.commit(command, null)).ok) return "done";
  const now = context.now();
  const nextLook = dueTime(state, now, settings);
  if (players.length + spectators > 0) return { due: nextLook, mark: String(now) };
  const expiry = await idleUntil(context, Math.max(stored.at, Number(mark) || 0), settings.lobbyIdleSeconds);
  return expiry > now ? { due: Math.min(expiry, nextLook), mark } : "remove";
}
