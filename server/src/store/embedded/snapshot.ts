import { type Database, type Key, type RangeOptions, type Transaction, open } from "lmdb";
import type { Listing } from "#server/store/store.js";
import type { Head } from "./room-logs.js";

/** One table as the transaction sees it. A table that an earlier release did not have is empty. */
export interface Table<Value, Id extends Key> {
  get(key: Id): Value | undefined;
  keys(options?: RangeOptions): Iterable<Id>;
  range(options?: RangeOptions): Iterable<{ key: Id; value: Value }>;
  count(): number;
}

/** The folder's tables at one moment, even while a server writes. */
export class Snapshot {
  readonly takenAt = Date.now();
  readonly records: Table<{ text: string; expiresAt: number | null }, string>;
  readonly scores: Table<number, [name: string, member: string]>;
  readonly heads: Table<Head, string>;
  readonly entries: Table<string, [roomId: string, version: number]>;
  readonly snapshots: Table<string, string>;
  readonly answers: Table<string, [roomId: string, commandKey: string]>;
  readonly rows: Table<Listing, string>;
  readonly parts: Table<Buffer, [roomId: string, part: number]>;
  readonly replayOrder: Table<{ parts: number }, [at: number, roomId: string]>;
  readonly oldRows: Table<Omit<Listing, "lists">, string>;
  readonly oldReplays: Table<Buffer, string>;
  readonly oldReplayOrder: Table<number, [at: number, roomId: string]>;
  readonly close: () => Promise<void>;

  constructor(folder: string) {
    const root = open({ path: folder, noSubdir: false, readOnly: true, maxDbs: 32 });
    const table = <Value, Id extends Key>(name: string, encoding: "string" | "json" | "binary"): Table<Value, Id> => {
      const stored = root.openDB<Value, Id>({ name, encoding }) as Database<Value, Id> | undefined;
      // Counting the keys would touch every page.
      const count = (stored?.getStats() as { entryCount: number } | undefined)?.entryCount ?? 0;
      return {
        get: (key) => stored?.get(key, { transaction }),
        keys: (options) => stored?.getKeys({ ...options, transaction }) ?? [],
        range: (options) => stored?.getRange({ ...options, transaction }) ?? [],
        count: () => count,
      };
    };
    this.records = table("records", "json");
    this.scores = table("scores", "json");
    this.heads = table("heads", "json");
    this.entries = table("entries", "string");
    this.snapshots = table("snapshots", "string");
    this.answers = table("answers", "string");
    this.rows = table("rows", "json");
    this.parts = table("replayParts", "binary");
    this.replayOrder = table("replayOrder", "json");
    this.oldRows = table("listings", "json");
    this.oldReplays = table("archive", "binary");
    this.oldReplayOrder = table("archiveOrder", "json");
    // After the tables, as a transaction cannot use one that was opened later.
    const transaction: Transaction = root.useReadTransaction();
    let closing: Promise<void> | undefined;
    this.close = () => {
      if (!closing) transaction.done();
      return (closing ??= root.close());
    };
  }
}
