import type { RoomState, Turn } from "#shared/engine/protocol/state.js";
import type { LobbyCommand } from "#shared/engine/room/record.js";
import type { Settings } from "#server/settings.js";
import type { DueRoom, RoomLogs } from "#server/store/store.js";
import { totalAttendance } from "#server/rooms/audience.js";
import type { Bots } from "#server/bots/bots.js";
import type { Heartbeat } from "./heartbeat.js";
import type { Replays } from "#server/rooms/replays.js";
import type { Rooms } from "#server/rooms/rooms.js";
import { botsInTurn, dueTime, later } from "#server/rooms/schedule.js";
import type { StoredRoom } from "#server/rooms/stored-room.js";

/** Long enough for every process to have passed the last diffs on, before they leave the log. */
const ARCHIVE_AFTER_SECONDS = 5;

export interface DueTaskContext {
  rooms: Rooms;
  logs: RoomLogs;
  replays: Replays;
  heartbeat: Heartbeat;
  bots: Bots;
  settings: Settings;
  /** Both must be safe to repeat: they are tried until they have succeeded. */
  recordResult(roomId: string, room: StoredRoom): Promise<void>;
  removeRoomRecords(roomId: string): Promise<void>;
}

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
    const { rooms, settings } = this.#context;
    const cached = rooms.get(roomId);
    const room = await cached.refresh();
    if (room === null || cached.isArchived) return this.#remove(roomId, null);
    const { state } = room.record;
    if (state.phase === "finished") return this.#afterMatch(roomId, room, mark);
    const due = dueTime(state, room.at, settings);
    if (due > Date.now()) return this.#postpone(roomId, room, due);
    return state.turn === null ? this.#inLobby(roomId, room, mark) : this.#inMatch(roomId, room, state.turn);
  }

  /** Puts lost time back on the clocks that people are looking at. Any other gets it back as it runs out. */
  async repayWatchedRooms(): Promise<void> {
    await Promise.all(
      [...this.#context.rooms.watchedRooms()].map(([roomId, room]) => this.#repayOutages(roomId, room)),
    );
  }

  /** False if no outage took time from this turn. */
  async #repayOutages(roomId: string, { record: { state, secret } }: StoredRoom): Promise<boolean> {
    const { turn, options } = state;
    if (!turn?.deadline) return false;
    const since = Math.max(secret.repaidUntil, later(turn.deadline, -options.turnSeconds));
    const repayment = this.#context.heartbeat.repay(since, turn.deadline);
    if (repayment === null) return false;
    const command = { type: "extendClock", turnNumber: turn.number, ...repayment } as const;
    return (await this.#context.rooms.get(roomId).commit(command, `outage ${turn.number} ${repayment.repaidUntil}`)).ok;
  }

  async #inMatch(roomId: string, room: StoredRoom, turn: Turn): Promise<void> {
    const { rooms, bots, heartbeat, settings } = this.#context;
    const botSeats = botsInTurn(room.record.state);
    if (botSeats.length > 0 && (await bots.play(rooms.get(roomId), botSeats))) return;
    const end = turn.deadline ?? (await this.#idleUntil(room.at, settings.matchIdleSeconds));
    // With bots still to move, the lease runs out and they try again.
    if (end > Date.now()) return botSeats.length > 0 ? undefined : this.#postpone(roomId, room, end);
    if (turn.deadline === null) return this.#remove(roomId, room);
    await heartbeat.beat();
    if (await this.#repayOutages(roomId, room)) return;
    await rooms.get(roomId).commit({ type: "timeOut", turnNumber: turn.number, deadline: turn.deadline }, null);
  }

  /** A lobby's mark is the last time that someone was found in it. */
  async #inLobby(roomId: string, room: StoredRoom, mark: string): Promise<void> {
    const { rooms, logs, settings } = this.#context;
    const { state } = room.record;
    const { players, spectators } = totalAttendance(await logs.attendances(roomId));
    const command = inPlaceOfTheAbsent(state, players);
    if (command && (await rooms.get(roomId).commit(command, null)).ok) return;
    const now = Date.now();
    const nextLook = dueTime(state, now, settings);
    if (players.length + spectators > 0) return this.#postpone(roomId, room, nextLook, String(now));
    const expiry = await this.#idleUntil(Math.max(room.at, Number(mark) || 0), settings.lobbyIdleSeconds);
    return expiry > now ? this.#postpone(roomId, room, Math.min(expiry, nextLook), mark) : this.#remove(roomId, room);
  }

  /** Time in which there was no server does not count as idle. */
  async #idleUntil(since: number, seconds: number): Promise<number> {
    const { heartbeat } = this.#context;
    const end = later(since, seconds);
    // A full store takes no heartbeat, and that is when rooms most need to expire.
    await heartbeat.beat().catch(() => undefined);
    return heartbeat.repay(since, end)?.deadline ?? end;
  }

  /** The finished room is its own outbox: it stays due until each of these steps has been done. */
  async #afterMatch(roomId: string, room: StoredRoom, mark: string): Promise<void> {
    const { replays, settings } = this.#context;
    const archiveAt = later(room.at, Math.min(ARCHIVE_AFTER_SECONDS, settings.finishedRoomSeconds));
    const removeAt = later(room.at, settings.finishedRoomSeconds);
    if (mark !== "recorded" && mark !== "archived") await this.#context.recordResult(roomId, room);
    if (Date.now() < archiveAt) return this.#postpone(roomId, room, archiveAt, "recorded");
    if (mark !== "archived") await replays.keep(roomId, room);
    if (Date.now() < removeAt) return this.#postpone(roomId, room, removeAt, "archived");
    return this.#remove(roomId, room);
  }

  #postpone(roomId: string, { head }: StoredRoom, due: number, mark = ""): Promise<void> {
    return this.#context.logs.postpone(roomId, head, due, mark);
  }

  async #remove(roomId: string, room: StoredRoom | null): Promise<void> {
    const { rooms, logs } = this.#context;
    if (!(await logs.remove(roomId, room?.head ?? null))) return;
    await Promise.all([this.#context.removeRoomRecords(roomId), rooms.removed(roomId)]);
  }
}
