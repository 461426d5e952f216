import type { Rooms } from "#server/rooms/rooms.js";
import type { DueRoom } from "#server/store/store.js";
import { afterMatch } from "./finished-tasks.js";
import { inLobby } from "./lobby-tasks.js";
import { inMatch, repayOutages } from "./match-tasks.js";
import type { TaskContext } from "./task.js";

const BY_PHASE = { lobby: inLobby, playing: inMatch, finished: afterMatch };

interface DueTaskContext extends TaskContext {
  rooms: Rooms;
  /** Safe to repeat. */
  removeRoomRecords(roomId: string): Promise<void>;
}

/**
 * What a room needs when nobody sends a command: its clock, its bots, its result recorded, its end. Any process may
 * do any of it, and two at once, since each step is a command that names its turn, or is safe to repeat.
 */
export class DueTasks {
  readonly #context: DueTaskContext;

  constructor(context: DueTaskContext) {
    this.#context = context;
  }

  async perform({ roomId, mark }: DueRoom): Promise<void> {
    const { rooms, logs } = this.#context;
    const room = rooms.get(roomId);
    const stored = await room.refresh();
    if (stored === null || room.isArchived) return this.#remove(roomId, null);
    const next = await BY_PHASE[stored.record.state.phase](this.#context, { room, stored, mark });
    if (next === "remove") await this.#remove(roomId, stored.head);
    else if (next !== "done") await logs.postpone(roomId, stored.head, next.due, next.mark ?? "");
  }

  /** Puts lost time back on the clocks that people are looking at. Any other gets it back as it runs out. */
  async repayWatchedRooms(): Promise<void> {
    const { rooms } = this.#context;
    await Promise.all([...rooms.watchedRooms()].map(([roomId]) => repayOutages(this.#context, rooms.get(roomId))));
  }

  async #remove(roomId: string, head: string | null): Promise<void> {
    const { rooms, logs } = this.#context;
    if (!(await logs.remove(roomId, head))) return;
    await Promise.all([this.#context.removeRoomRecords(roomId), rooms.removed(roomId)]);
  }
}
