import type { Presence } from "#shared/engine/protocol/messages.js";
import type { RoomState } from "#shared/engine/protocol/state.js";
import { hasSameSeats } from "#shared/engine/room/open-seats.js";
import type { RoomLogs } from "#server/platform/store/store.js";
import type { Settings } from "#server/platform/settings.js";
import { type Timeout, after, clock } from "#server/platform/clock.js";
import { randomBelow } from "#server/platform/ids.js";
import type { CachedRoom, RoomObserver } from "./cached-room.js";
import { diffNotices, snapshotNotices } from "./seat-notices.js";
import type { Step, StoredRoom } from "./stored-room.js";
import { Notice, type Viewer } from "./viewer.js";

/** In a bigger audience, players are served before spectators. */
const SMALL_AUDIENCE = 16;
const PRESENCE_DELAY_MS = 150;
/** An append of our own shows that no entry was missed, and stands in for a check. It shows nothing of who is present. */
const MOST_CHECKS_SPARED = 5;

/** Who has a room open through one process: the players and the host by id, and the others as a number. */
interface Attendance {
  players: string[];
  spectators: number;
}

export interface AudienceContext {
  logs: RoomLogs;
  settings: Settings;
  /** Runs work that nobody waits for. */
  inBackground(work: Promise<unknown>): void;
  changed(audience: Audience, before: RoomState): void;
  /** The store has been told that other players than before have the room open through this process. */
  attended(room: CachedRoom): void;
  /** Called once the store no longer sends this process hints for the room. */
  emptied(audience: Audience): void;
}

/** Everyone's attendance as one. */
export function totalAttendance(attendances: string[]): Attendance {
  const parts = attendances.map((text) => JSON.parse(text) as Attendance);
  return {
    players: [...new Set(parts.flatMap(({ players }) => players))].sort(),
    spectators: parts.reduce((sum, { spectators }) => sum + spectators, 0),
  };
}

/** The viewers that a room has on this process. */
export class Audience implements RoomObserver {
  readonly room: CachedRoom;
  readonly viewers = new Set<Viewer>();
  readonly #context: AudienceContext;
  #arriving = 0;
  #registration: Promise<unknown> | null = null;
  #presence: Notice | null = null;
  #online: string[] = [];
  #reported = "";
  #timer: Timeout | undefined;
  #isCheckSoon = false;
  #checksSpared = 0;

  constructor(room: CachedRoom, context: AudienceContext) {
    this.room = room;
    this.#context = context;
    room.observer = this;
  }

  /**
   * Calls `greet` with the current room, and if it says yes, adds the viewer in the same instant, so that the viewer's
   * first diff is the one that follows. Null if there is no such room.
   */
  async admit(viewer: Viewer, greet: (room: StoredRoom) => boolean): Promise<StoredRoom | null> {
    this.#arriving++;
    try {
      // Asking for hints comes before reading, or an entry could fall between the two.
      await (this.#registration ??= this.#context.logs.attend(this.room.id, JSON.stringify(this.#attendance())));
      await this.room.refresh();
      const { stored } = this.room;
      if (stored !== null && greet(stored)) {
        this.viewers.add(viewer);
        if (this.#presence) viewer.notify(this.#presence, false);
      }
      return stored;
    } catch (error) {
      this.#registration = null;
      throw error;
    } finally {
      this.#arriving--;
      this.checkSoon();
    }
  }

  dismiss(viewer: Viewer): void {
    if (this.viewers.delete(viewer)) this.checkSoon();
  }

  /** `own` holds, by player id, what some are told in its place. */
  notify(notice: Notice, own?: Map<string, Notice>): void {
    const playerIds = this.viewers.size > SMALL_AUDIENCE ? this.playerIds() : null;
    for (const viewer of this.viewers) {
      viewer.notify(own?.get(viewer.playerId) ?? notice, playerIds?.includes(viewer.playerId) ?? true);
    }
  }

  playerIds(): string[] {
    return Object.values(this.room.stored?.record.state.seats ?? {}).map(({ playerId }) => playerId);
  }

  /** Whether a seated player has the room open: here, or on another process when that was last checked. */
  isPresent(playerId: string): boolean {
    if (this.#online.includes(playerId)) return true;
    for (const viewer of this.viewers) if (viewer.playerId === playerId) return true;
    return false;
  }

  changed(before: StoredRoom, step: Step | null): void {
    const { record } = this.room.stored as StoredRoom;
    const { common, own } = step ? diffNotices(before.record, record, step) : snapshotNotices(this.room);
    this.notify(common, own);
    if (before.record.state.phase === "lobby" || !hasSameSeats(before.record.state, record.state)) this.checkSoon();
    this.#context.changed(this, before.record.state);
  }

  vanished(reason: "expired" | "closed"): void {
    this.notify(Notice.of("roomClosed", { roomId: this.room.id, reason }));
    this.viewers.clear();
    this.checkSoon();
  }

  /** The bigger the audience, the more each `presence` costs, and the longer changes are gathered first. */
  checkSoon(): void {
    if (this.#isCheckSoon) return;
    this.#isCheckSoon = true;
    this.#checkAfter(PRESENCE_DELAY_MS + this.viewers.size);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.room.observer = null;
  }

  #checkAfter(wait: number): void {
    clearTimeout(this.#timer);
    this.#timer = after(wait, () => this.#context.inBackground(this.#check()));
  }

  /** Tells the store who is here, tells the viewers who is anywhere, and catches up if a hint was lost. */
  async #check(): Promise<void> {
    const { room } = this;
    const syncMs = this.#context.settings.syncSeconds * 1000;
    const wasAskedFor = this.#isCheckSoon;
    this.#isCheckSoon = false;
    // Uneven, so that rooms which were joined together, as after a deploy, are not checked together ever after.
    const period = Math.ceil(syncMs / 2) + randomBelow(Math.ceil(syncMs / 2));
    const sinceAppend = clock.elapsed() - room.confirmedAt;
    if (!wasAskedFor && sinceAppend < period && this.#checksSpared++ < MOST_CHECKS_SPARED) {
      return this.#checkAfter(period - sinceAppend);
    }
    this.#checksSpared = 0;
    this.#checkAfter(period);
    room.seen();
    if (this.#isEmpty()) {
      this.#registration = null;
      await this.#context.logs.attend(room.id, null);
      this.#report([]);
      if (this.#isEmpty() && !this.#isCheckSoon) this.#context.emptied(this);
      return;
    }
    const here = this.#attendance();
    const found = room.isArchived ? null : await this.#context.logs.attend(room.id, JSON.stringify(here));
    if (found) this.#showPresence(totalAttendance(found.attendances));
    this.#report(here.players);
    if (!room.isArchived && found?.head !== room.stored?.head) await room.refresh();
  }

  #isEmpty(): boolean {
    return this.viewers.size === 0 && this.#arriving === 0;
  }

  #report(players: string[]): void {
    if (players.join() !== this.#reported) this.#context.attended(this.room);
    this.#reported = players.join();
  }

  #attendance(): Attendance {
    const named = [...this.playerIds(), this.room.stored?.record.state.hostId];
    const present = new Set([...this.viewers].map(({ playerId }) => playerId));
    const players = [...new Set(named)].filter((playerId): playerId is string => present.has(playerId as string));
    return { players, spectators: present.size - players.length };
  }

  #showPresence({ players, spectators }: Attendance): void {
    const seated = this.playerIds();
    const online = players.filter((playerId) => seated.includes(playerId));
    this.#online = online;
    const presence: Presence = {
      roomId: this.room.id,
      online,
      spectators: spectators + players.length - online.length,
    };
    const notice = Notice.of("presence", presence);
    if (notice.json === this.#presence?.json) return;
    this.#presence = notice;
    this.notify(notice);
  }
}
