import {
  type Append,
  type DueRoom,
  type Excerpt,
  LONGEST_CATCH_UP,
  type ListedRoom,
  type Position,
  type Reading,
  type RoomLogs,
  WHOLE_STORE,
} from "#server/platform/store/store.js";
import { newCache } from "#server/platform/cache.js";
import { RESEND_MS } from "#server/platform/clock.js";
import type { EmbeddedDatabase } from "./database.js";
import { DueQueue } from "./due-queue.js";
import type { RoomIndex } from "./room-index.js";
import type { Head, KeyIn, Table } from "./tables.js";

const MOST_CLOSED_ROOMS = 4096;

/** One process has the whole store, so a claim need not outlive it, and there is nobody to send hints to. */
export class EmbeddedRoomLogs implements RoomLogs {
  readonly partitions = [WHOLE_STORE];
  readonly #database: EmbeddedDatabase;
  readonly #heads: Table<"heads">;
  readonly #entries: Table<"entries">;
  readonly #snapshots: Table<"snapshots">;
  readonly #answers: Table<"answers">;
  readonly #index: RoomIndex;
  readonly #due = new DueQueue();
  readonly #standings = new Map<string, string>();
  readonly #attendance = new Map<string, string>();
  readonly #closed = newCache<true>(MOST_CLOSED_ROOMS, RESEND_MS);

  constructor(database: EmbeddedDatabase, index: RoomIndex) {
    this.#database = database;
    this.#heads = database.table("heads");
    this.#entries = database.table("entries");
    this.#snapshots = database.table("snapshots");
    this.#answers = database.table("answers");
    this.#index = index;
    for (const { key, value } of this.#heads.getRange()) this.#due.set(key, value.due);
  }

  partitionOf(): string {
    return WHOLE_STORE;
  }

  async append(append: Append): Promise<boolean> {
    const { roomId, after, head, version, entry, due, answers, snapshot, listing } = append;
    const stored = await this.#database.write(() => {
      const now = this.#heads.get(roomId);
      if ((now?.head ?? null) !== after) return this.#isAt(roomId, { version, head });
      if (!now && this.#closed.has(roomId)) return false;
      const base = snapshot === null ? (now?.base ?? 0) : version;
      this.#heads.putSync(roomId, { head, version, base, due, mark: now?.mark ?? "", first: now?.first });
      this.#entries.putSync([roomId, version], entry);
      if (answers) this.#answers.putSync([roomId, `${answers[0]}`], answers[1]);
      if (snapshot !== null) this.#snapshots.putSync(roomId, snapshot);
      if (listing) this.#index.set(roomId, listing);
      return true;
    });
    if (stored) this.#due.set(roomId, due);
    return stored;
  }

  async read(roomId: string, known: Position | null): Promise<Reading | null> {
    const now = this.#heads.get(roomId);
    if (!now) return null;
    if (now.head === known?.head) return { snapshot: null, entries: [], answers: [] };
    const follows = known !== null && now.version - known.version <= LONGEST_CATCH_UP && this.#isAt(roomId, known);
    return {
      snapshot: follows ? null : (this.#snapshots.get(roomId) as string),
      entries: this.#range(roomId, (follows ? known.version : now.base) + 1, now.version + 1),
      answers: follows ? [] : this.#answersOf(roomId).map(({ value }) => value),
    };
  }

  async entries(roomId: string, from: number, count: number): Promise<Excerpt | null> {
    if (!this.#entries.doesExist([roomId, 0])) return null;
    const first = this.#heads.get(roomId)?.first ?? 0;
    if (from > first) return { first, entries: this.#range(roomId, from, from + count) };
    return { first, entries: [...this.#range(roomId, 0, 1), ...this.#range(roomId, first + 1, first + count)] };
  }

  trim(roomId: string, position: Position, opening: string): Promise<boolean> {
    return this.#database.write(() => {
      const now = this.#heads.get(roomId);
      if (!now || position.version > now.base || !this.#isAt(roomId, position)) return false;
      this.#dropEntries(roomId, now.first, position.version - 1);
      this.#entries.putSync([roomId, 0], opening);
      this.#heads.putSync(roomId, { ...now, first: position.version });
      return true;
    });
  }

  compact(roomId: string, head: string, snapshot: string): Promise<void> {
    return this.#database.write(() => {
      const now = this.#heads.get(roomId);
      if (now?.head !== head) return;
      this.#dropEntries(roomId, now.first, now.version);
      this.#snapshots.putSync(roomId, snapshot);
      this.#heads.putSync(roomId, { ...now, base: now.version });
    });
  }

  async remove(roomId: string, head: string | null, isClosed = false): Promise<boolean> {
    const removed = await this.#database.write(() => {
      const now = this.#heads.get(roomId);
      if (!now) return true;
      if (now.head !== head) return false;
      this.#dropEntries(roomId, now.first, now.version);
      for (const { key } of this.#answersOf(roomId)) this.#answers.removeSync(key);
      for (const table of [this.#heads, this.#snapshots]) table.removeSync(roomId);
      this.#index.remove(roomId);
      if (isClosed) this.#closed.set(roomId, true);
      return true;
    });
    if (removed) for (const part of [this.#due, this.#standings]) part.delete(roomId);
    return removed;
  }

  async claimDue(now: number, leaseUntil: number, most: number): Promise<DueRoom[]> {
    const claimed = this.#due.takeDue(now, most);
    for (const roomId of claimed) this.#due.set(roomId, leaseUntil);
    return claimed.map((roomId) => ({ roomId, mark: this.#heads.get(roomId)?.mark ?? "" }));
  }

  async postpone(roomId: string, head: string, due: number, mark: string): Promise<void> {
    const postponed = await this.#database.write(() => {
      const now = this.#heads.get(roomId);
      if (now?.head === head) this.#heads.putSync(roomId, { ...now, due, mark });
      return now?.head === head;
    });
    if (postponed) this.#due.set(roomId, due);
  }

  async count(list?: string): Promise<number> {
    return list === undefined ? this.#due.size : this.#index.count(list);
  }

  async ids(): Promise<string[]> {
    return [...this.#heads.getKeys()];
  }

  async list(name: string, before: number, count: number): Promise<ListedRoom[]> {
    return this.#index.page(name, before, count).map(({ roomId, order, summary }) => {
      const { head } = this.#heads.get(roomId) as Head;
      return { order, summary, head, standing: this.#standings.get(roomId) ?? null };
    });
  }

  async keepStanding(roomId: string, standing: string): Promise<void> {
    if (this.#heads.doesExist(roomId)) this.#standings.set(roomId, standing);
  }

  async attend(roomId: string, attendance: string | null): Promise<{ head: string; attendances: string[] } | null> {
    const now = this.#heads.get(roomId);
    if (attendance === null) this.#attendance.delete(roomId);
    else this.#attendance.set(roomId, attendance);
    return now ? { head: now.head, attendances: await this.attendances(roomId) } : null;
  }

  async attendances(roomId: string): Promise<string[]> {
    const attendance = this.#attendance.get(roomId);
    return attendance === undefined ? [] : [attendance];
  }

  async announce(): Promise<void> {}

  listen(): void {}

  #isAt(roomId: string, { version, head }: Position): boolean {
    return this.#entries.get([roomId, version])?.startsWith(`${head} `) === true;
  }

  #answersOf(roomId: string): { key: KeyIn<"answers">; value: string }[] {
    return [...this.#answers.getRange({ start: [roomId, ""], end: [roomId, "\uffff"] })];
  }

  #range(roomId: string, from: number, before: number): string[] {
    if (from >= before) return [];
    return [...this.#entries.getRange({ start: [roomId, from], end: [roomId, before] })].map(({ value }) => value);
  }

  #dropEntries(roomId: string, first = 0, last: number): void {
    this.#entries.removeSync([roomId, 0]);
    for (let version = first; version <= last; version++) this.#entries.removeSync([roomId, version]);
  }
}
