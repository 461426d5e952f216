import type { Log } from "#server/platform/log.js";
import type { Settings } from "#server/platform/settings.js";
import type { ReplayCopy, RoomCopy, StoreReader } from "#server/platform/store/contents.js";
import { FORMAT } from "#server/platform/store/format.js";
import { openReader } from "#server/platform/store/open.js";
import { type Rankings, type Store, StoreUnavailable } from "#server/platform/store/store.js";

const AT_ONCE = { records: 200, rooms: 16 };

/** It must be safe to interrupt and to repeat. No server uses the store meanwhile. */
export type Step = (migration: Migration) => Promise<void>;

/** What a migration needs of a store, and a server does not. Each write is one atomic step, even on a full Redis. */
export interface Backend {
  hasProcessOf(format: number): Promise<boolean>;
  setRank: Rankings["set"];
  /** Writes these parts of a room, unless its snapshot has changed. Entries that are not given stay as they are. */
  replaceRoom(old: RoomCopy, next: Pick<RoomCopy, "snapshot" | "entries" | "listing" | "answers">): Promise<unknown>;
  /** With as many parts as it had, for a replay that has no owner. */
  replaceReplay(old: ReplayCopy, parts: Buffer[]): Promise<unknown>;
  /** Format 1 kept each replay in one piece. */
  wholeReplays(): AsyncIterable<{ roomId: string; data: Buffer; drop(): Promise<unknown> }>;
  /** Those of its replays, and its one list of rooms. */
  dropFormat1Indexes(): Promise<unknown>;
}

/** Gives a value to store for what is left of the lifetime, null to delete the record, or nothing to leave it. */
type Change = (value: never, id: string, lifetimeMs: number | null) => unknown;

interface Parts {
  store: Store;
  backend: Backend;
  settings: Settings;
  log: Log;
  /** Rejects if this process is no longer the one that migrates. */
  hold(): Promise<void>;
}

/** What steps work with. Its `store` takes records and ranks even when Redis is full. */
export class Migration {
  readonly store: Store;
  readonly backend: Backend;
  readonly settings: Settings;
  readonly #parts: Parts;

  constructor(parts: Parts) {
    ({ store: this.store, backend: this.backend, settings: this.settings } = this.#parts = parts);
  }

  /** Shows every document of these kinds to its kind's change, in one walk and many at once. */
  records(changes: Record<string, Change>): Promise<void> {
    const kindOf = (key: string): string => key.split(":", 1)[0]!;
    return this.each(
      (reader) => reader.records((key) => Object.hasOwn(changes, kindOf(key))),
      async ({ key, text, lifetimeMs }) => {
        const [kind, old] = [kindOf(key), JSON.parse(text) as { value: never }];
        const value = await changes[kind]!(old.value, key.slice(kind.length + 1), lifetimeMs);
        const next = value === null ? null : JSON.stringify({ format: FORMAT, value });
        if (value !== undefined) await this.store.records.swap(key, text, next, lifetimeMs);
      },
      AT_ONCE.records,
    );
  }

  /** Visits all that `walk` gives. A damaged thing must not keep the hall shut, so it is named in the log, and left. */
  async each<Item extends { key: string } | { roomId: string } | { member: string }>(
    walk: (reader: StoreReader) => AsyncIterable<Item>,
    visit: (item: Item) => Promise<unknown>,
    atOnce = AT_ONCE.rooms,
  ): Promise<void> {
    const { settings, log, hold } = this.#parts;
    const batch: Item[] = [];
    const visitOne = (item: Item): Promise<unknown> =>
      visit(item).catch((error: Error) => {
        if (error instanceof StoreUnavailable) throw error;
        const name = "key" in item ? item.key : "roomId" in item ? `Room ${item.roomId}` : item.member;
        log.warn(`${name} cannot be migrated, and is left as it is: ${error.message}`);
      });
    const visitBatch = (): Promise<unknown> => hold().then(() => Promise.all(batch.splice(0).map(visitOne)));
    const reader = await openReader(settings);
    try {
      for await (const item of walk(reader)) if (batch.push(item) === atOnce) await visitBatch();
      await visitBatch();
      await reader.confirm();
    } finally {
      await reader.close();
    }
  }
}
