import type { LoadedGame } from "#server/games/load.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { RoomCommand, RoomRecord } from "#shared/engine/room/record.js";
import { Table } from "#shared/engine/room/table.js";
import type { Metrics } from "#server/metrics.js";
import type { Settings } from "#server/settings.js";
import { type RoomLogs, StoreUnavailable } from "#server/store/store.js";
import { GameUnavailable } from "#shared/engine/driver/faults.js";
import { helpsToEnd, refuseAtLimit } from "./command-limit.js";
import { authorOf } from "./meter.js";
import { type Proposal, firstEntry, nextEntry } from "./next-entry.js";
import type { Replays } from "./replays.js";
import { type Owner, type Step, type StoredRoom, afterEntry, decodeSnapshot } from "./stored-room.js";
import { TaskQueue } from "./task-queue.js";

const LONGEST_CONTEST_MS = 2000;

export const ROOM_NOT_FOUND = refuse("ROOM_NOT_FOUND", "There is no such room. It may have expired.");

export type Committed = Outcome<{ version: number; seatId?: string }>;

export interface RoomContext {
  logs: RoomLogs;
  replays: Replays;
  games: ReadonlyMap<string, LoadedGame>;
  settings: Settings;
  metrics: Metrics;
  /** Whether a moderator closed this room. */
  wasClosed(roomId: string): Promise<boolean>;
  /** The store's time. */
  now(): number;
  /** What must be stored before the room may become `after`. Null if nothing, as for any move. */
  beforeAppend(roomId: string, before: StoredRoom | null, after: StoredRoom): Promise<unknown> | null;
  /** This process has added to a room's log, and the room will next be due at this time. */
  appended(room: CachedRoom, due: number, before: StoredRoom | null): void;
}

export interface RoomObserver {
  /** The room moved on from `before`: by the step given, or with null by a leap, forwards or back. */
  changed(before: StoredRoom, step: Step | null): void;
  vanished(reason: "expired" | "closed"): void;
}

/** A process's copy of a room. The store is the authority: the copy moves on only by what the store has taken. */
export class CachedRoom {
  readonly id: string;
  /** Null until loaded, and if there is no such room. */
  stored: StoredRoom | null = null;
  /** Whether only its replay is left. */
  isArchived = false;
  /** Whether a write may have gone through unanswered. */
  isInDoubt = false;
  /** This and `confirmedAt` are by `performance.now()`. */
  usedAt = performance.now();
  /** When this process last added to the log, which proved the copy current. */
  confirmedAt = -Infinity;
  observer: RoomObserver | null = null;
  readonly #context: RoomContext;
  readonly #queue = new TaskQueue();
  #table: Table | null = null;
  #nextRefresh: Promise<StoredRoom | null> | null = null;

  constructor(id: string, context: RoomContext) {
    this.id = id;
    this.#context = context;
  }

  get isIdle(): boolean {
    return this.#queue.isIdle;
  }

  /** Undefined until the room is loaded, and if this process does not have its game. */
  get game(): LoadedGame | undefined {
    return this.#context.games.get(this.stored?.record.state.game ?? "");
  }

  /** The table of the copy as it is, with no call to the store. Only to look at, and at once. */
  get table(): Table | null {
    return this.stored && this.#tableAt(this.stored);
  }

  /** Stores the room, unless it exists already. */
  create(record: RoomRecord, owner?: Owner): Promise<void> {
    return this.#queue.run(async () => {
      const proposal = firstEntry(this.id, record, owner, this.#context.now(), this.#context.settings);
      if (await this.#append(proposal)) this.#moveOn(proposal);
    });
  }

  /** The room as the store has it now. Callers who ask while an earlier read still waits its turn share that one. */
  refresh(): Promise<StoredRoom | null> {
    if (this.#nextRefresh) return this.#nextRefresh;
    let started = false;
    const refresh = this.#queue.run(async () => {
      started = true;
      this.#nextRefresh = null;
      await this.#catchUp(null);
      return this.stored;
    });
    if (!started) {
      this.#nextRefresh = refresh;
      refresh.catch(() => this.#nextRefresh === refresh && (this.#nextRefresh = null));
    }
    return refresh;
  }

  /** The copy as it is, which is read from the store only if there is none yet. For what never changes, or may be late. */
  async loaded(): Promise<StoredRoom | null> {
    return this.stored ?? this.refresh();
  }

  /** Looks at the current room's table, between commands. */
  inspect<Value>(look: (table: Table, version: number) => Value): Promise<Value | null> {
    return this.#queue.run(async () => {
      await this.#catchUp(null);
      return this.stored && look(this.#tableAt(this.stored), this.stored.version);
    });
  }

  /** Takes in an entry that another process published. */
  hear(after: string, entry: string): Promise<void> {
    return this.#queue.run(async () => {
      if (this.stored?.head === after) this.#applyEntry(entry);
      else if (!entry.startsWith(`${this.stored?.head} `)) await this.#catchUp(null);
    });
  }

  /** Applies a command once. Under a key that the room has seen, it gives the first answer again. */
  commit(command: RoomCommand, key: string | null): Promise<Committed> {
    return this.#queue.run(() => this.#commit(command, key));
  }

  /** Run it on the copy, append the outcome, and only then move on and answer. If the copy was behind, catch up and repeat. */
  async #commit(command: RoomCommand, key: string | null): Promise<Committed> {
    const giveUpAt = (this.usedAt = performance.now()) + LONGEST_CONTEST_MS;
    for (let isCurrent = false; !isCurrent || performance.now() < giveUpAt; isCurrent = true) {
      const { answer, proposal } = this.#run(command, key);
      if (proposal && (await this.#append(proposal))) {
        this.#moveOn(proposal);
        return answer;
      }
      if (proposal) this.#context.metrics.conflicts.inc();
      // An answer that stores nothing, such as a refusal, means something only from a copy that is known to be current.
      else if (isCurrent) return answer;
      const firstAnswer = await this.#catchUp(key);
      if (firstAnswer !== null) return decodeAnswer(firstAnswer);
    }
    throw new StoreUnavailable("Too many writers at once for a room");
  }

  /** What a command would be answered if this copy is current, and what must be stored before it is. */
  #run(command: RoomCommand, key: string | null): { answer: Committed; proposal?: Proposal } {
    const before = this.stored;
    if (before === null) return { answer: ROOM_NOT_FOUND };
    const { now, settings } = this.#context;
    const origin = { at: now(), author: authorOf(command), keyLength: key?.length ?? 0 };
    const change = refuseAtLimit(before, command, settings) ?? this.#tableAt(before).run(command, origin.at);
    if (!change.ok) return { answer: change };
    // A command that had nothing to do is still stored if it has a key, or a late copy of it might find something.
    if (change.record === before.record && (key === null || before.record.state.phase !== "lobby")) {
      return { answer: { ok: true, version: before.version, seatId: change.seatId } };
    }
    const proposal = nextEntry(this.id, before, change, origin, settings, this.game);
    const answer = { ok: true, version: proposal.room.version, seatId: change.seatId } as const;
    if (key !== null) proposal.append.command = { key, answer: encodeAnswer(answer) };
    if (helpsToEnd(command)) proposal.append.evenWhenFull = true;
    return { answer, proposal };
  }

  async #append({ room, append }: Proposal): Promise<boolean> {
    const preparation = this.#context.beforeAppend(this.id, this.stored, room);
    if (preparation) await preparation;
    // Until the store says yes, or is read again.
    this.isInDoubt = true;
    return this.#context.logs.append(append);
  }

  #moveOn({ room, append, step }: Proposal): void {
    this.isInDoubt = false;
    this.confirmedAt = performance.now();
    const before = this.stored;
    this.#moveTo(room, step);
    this.#context.appended(this, append.due, before);
  }

  /** Gives what was answered under the key, if it has been seen. */
  async #catchUp(key: string | null): Promise<string | null> {
    this.usedAt = performance.now();
    const reading = await this.#context.logs.read(this.id, this.stored, key);
    this.isInDoubt = false;
    if (reading === null) {
      if (!this.isArchived) await this.#openArchived();
      return null;
    }
    if (reading.snapshot === null) for (const entry of reading.entries) this.#applyEntry(entry);
    else {
      const snapshot = decodeSnapshot(reading.snapshot);
      this.#moveTo(
        reading.entries.reduce((room, entry) => afterEntry(room, entry).room, snapshot),
        null,
      );
    }
    return reading.answer;
  }

  async #openArchived(): Promise<void> {
    const kept = await this.#context.replays.finalRoom(this.id);
    const wasClosed = (kept ?? this.stored) !== null && (await this.#context.wasClosed(this.id));
    const room = wasClosed ? null : kept;
    this.isArchived = room !== null;
    if (room === null) {
      this.stored = null;
      this.observer?.vanished(wasClosed ? "closed" : "expired");
    } else if (room.head !== this.stored?.head) this.#moveTo(room, null);
  }

  #applyEntry(entry: string): void {
    const { room, step } = afterEntry(this.stored as StoredRoom, entry);
    this.#moveTo(room, step);
  }

  #moveTo(room: StoredRoom, step: Step | null): void {
    const before = this.stored;
    this.stored = room;
    if (before !== null) this.observer?.changed(before, step);
  }

  /** The table runs ahead of the store, so one whose record is not the stored one is thrown away. */
  #tableAt({ record }: StoredRoom): Table {
    if (this.#table?.record === record) return this.#table;
    const { game } = this;
    if (!game) throw new GameUnavailable(`This room plays ${record.state.game}, which this server does not know.`);
    return (this.#table = new Table(game, record));
  }
}

function encodeAnswer({ version, seatId }: { version: number; seatId?: string }): string {
  return seatId === undefined ? `${version}` : `${version} ${seatId}`;
}

function decodeAnswer(text: string): Committed {
  const [version, seatId] = text.split(" ");
  return { ok: true, version: Number(version), seatId };
}
