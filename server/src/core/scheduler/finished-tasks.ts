import { later } from "#server/core/rooms/schedule.js";
import type { CachedRoom } from "#server/core/rooms/cached-room.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import { within, DAY_MS } from "#server/platform/clock.js";
import { type Next, type Task, type TaskContext, idleUntil } from "./task.js";

/** Long enough for every process to have passed the last diffs on, before they leave the log. */
const ARCHIVE_AFTER_SECONDS = 5;
const PATIENCE_SECONDS = 30;
export const ON_RESULT = "onResult";
/** The marks, each for one more step done. */
const STEPS = ["recorded", "archived"];

/** The finished room is its own outbox: it stays due until each of these steps has been done. */
export async function afterMatch(context: TaskContext, { room, stored, mark }: Task): Promise<Next> {
  const { settings, now } = context;
  const isToDo = (step: string): boolean => STEPS.indexOf(mark) < STEPS.indexOf(step);
  if (isToDo("recorded")) {
    await context.hooks.emit("matchEnded", room.id);
    if (settings.onResult) await context.jobs.wake(ON_RESULT, room.id);
  }
  const archiveAt = later(stored.at, Math.min(ARCHIVE_AFTER_SECONDS, settings.finishedRoomSeconds));
  if (now() < archiveAt) return { due: archiveAt, mark: "recorded" };
  const removeAt = later(stored.at, settings.finishedRoomSeconds);
  if (isToDo("archived")) await archive(context, room.id, stored, removeAt);
  return now() < removeAt ? { due: removeAt, mark: "archived" } : "remove";
}

/** The budget comes first, as an archived room no longer says whose it is. */
export async function archive(
  context: TaskContext,
  roomId: string,
  stored: StoredRoom,
  removeAt: number,
): Promise<void> {
  await context.roomBudgets.archived(roomId, stored, removeAt);
  await context.replays.keep(roomId, stored);
}

/** Hands a finished match to the host's `onResult`. While that throws or does not finish, it is tried again for a day. */
export async function tellHost(context: TaskContext, room: CachedRoom): Promise<void> {
  const stored = await room.finished();
  if (!stored) return;
  const told = async (): Promise<unknown> =>
    context.settings.onResult?.({ roomId: room.id, state: structuredClone(stored.record.state) });
  try {
    if (
      await within(
        PATIENCE_SECONDS * 1000,
        told().then(() => true),
        false,
      )
    )
      return;
    throw new Error(`It did not finish within ${PATIENCE_SECONDS} s.`);
  } catch (error) {
    if (context.now() < (await idleUntil(context, room.id, stored.at, DAY_MS / 1000))) throw error;
    context.report(
      new Error(`onResult has failed for a day on the room ${room.id}, and is not tried again.`, { cause: error }),
    );
  }
}
