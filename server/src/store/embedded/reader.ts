import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Database, type Key, type RangeOptions, type Transaction, open } from "lmdb";
import { StartupError } from "#server/startup-error.js";
import type { RoomCopy, StoreReader } from "#server/store/contents.js";
import { type Listing, WHOLE_STORE } from "#server/store/store.js";
import type { Head } from "./room-logs.js";

/** Sorts after every other part of a key. */
const LAST = Buffer.from([255]);

/** One table as the transaction sees it. A table that an earlier release did not have is empty. */
interface Table<Value, Id extends Key> {
  get(key: Id): Value | undefined;
  keys(options?: RangeOptions): Iterable<Id>;
  range(options?: RangeOptions): Iterable<{ key: Id; value: Value }>;
  count(): number;
}

/** Reads the folder in one transaction, so all of it is from one moment, even while a server writes. */
export function openEmbeddedReader(dataDir: string): StoreReader {
  const folder = resolve(dataDir);
  if (!existsSync(join(folder, "data.mdb"))) throw new StartupError(`There is no hall in ${folder} (DATA_DIR).`);
  const root = open({ path: folder, noSubdir: false, readOnly: true, maxDbs: 32 });
  const table = <Value, Id extends Key>(name: string, encoding: "string" | "json" | "binary"): Table<Value, Id> => {
    const stored = root.openDB<Value, Id>({ name, encoding }) as Database<Value, Id> | undefined;
    return {
      get: (key) => stored?.get(key, { transaction }),
      keys: (options) => stored?.getKeys({ ...options, transaction }) ?? [],
      range: (options) => stored?.getRange({ ...options, transaction }) ?? [],
      count: () => stored?.getKeysCount({ transaction }) ?? 0,
    };
  };
  const records = table<{ text: string; expiresAt: number | null }, string>("records", "json");
  const scores = table<number, [name: string, member: string]>("scores", "json");
  const heads = table<Head, string>("heads", "json");
  const entries = table<string, [roomId: string, version: number]>("entries", "string");
  const snapshots = table<string, string>("snapshots", "string");
  const answers = table<string, [roomId: string, commandKey: string]>("answers", "string");
  const rows = table<Listing, string>("rows", "json");
  const parts = table<Buffer, [roomId: string, part: number]>("replayParts", "binary");
  const replayOrder = table<{ parts: number }, [at: number, roomId: string]>("replayOrder", "json");
  const oldRows = table<Omit<Listing, "lists">, string>("listings", "json");
  const oldReplays = table<Buffer, string>("archive", "binary");
  const oldReplayOrder = table<number, [at: number, roomId: string]>("archiveOrder", "json");
  // After the tables, as a transaction cannot use one that was opened later.
  const transaction: Transaction = root.useReadTransaction();
  const openedAt = Date.now();

  const roomOf = (roomId: string, { first = 0, standing, ...head }: Head): RoomCopy => {
    const its = { start: [roomId], end: [roomId, LAST] };
    const oldRow = oldRows.get(roomId);
    return {
      roomId,
      ...head,
      first,
      snapshot: snapshots.get(roomId) as string,
      entries: Array.from(entries.range(its), ({ key, value }) => [key[1], value]),
      answers: Array.from(answers.range(its), ({ key, value }) => [key[1], value]),
      listing: oldRow ? { ...oldRow, lists: [] } : (rows.get(roomId) ?? null),
      standing: standing ?? null,
    };
  };

  return {
    description: `the embedded store in ${folder}`,
    partitions: [WHOLE_STORE],
    format1: {
      replays: async (offset, limit) =>
        Array.from(oldReplayOrder.keys({ offset, limit }), ([at, roomId]) => ({ roomId, at })),
      replay: async (roomId) => oldReplays.get(roomId) ?? null,
    },
    now: () => openedAt,
    size: async () => records.count() + heads.count() + replayOrder.count() + oldReplayOrder.count(),
    confirm: async () => undefined,
    record: async (key) => records.get(key)?.text ?? null,
    marks: async () => new Map(Array.from(heads.range(), ({ key, value }) => [key, value.mark])),
    async *records(isWanted) {
      for (const key of records.keys()) {
        const stored = isWanted(key) && records.get(key);
        if (!stored || (stored.expiresAt ?? Infinity) <= openedAt) continue;
        yield { key, text: stored.text, lifetimeMs: stored.expiresAt && stored.expiresAt - openedAt };
      }
    },
    async *ranks() {
      for (const { key, value } of scores.range()) yield { name: key[0], member: key[1], score: value };
    },
    async *rooms() {
      for (const { key, value } of heads.range()) yield roomOf(key, value);
    },
    async *replays() {
      for (const { key, value } of replayOrder.range()) {
        const [at, roomId] = key;
        yield {
          roomId,
          at,
          parts: Array.from({ length: value.parts }, (_, part) => parts.get([roomId, part]) as Buffer),
        };
      }
    },
    close: () => {
      transaction.done();
      return root.close();
    },
  };
}
