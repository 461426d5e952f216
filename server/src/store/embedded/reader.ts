import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Key } from "lmdb";
import { StartupError } from "#server/startup-error.js";
import type { RoomCopy, StoreReader } from "#server/store/contents.js";
import { WHOLE_STORE } from "#server/store/store.js";
import { Reopening } from "./reopening.js";
import type { Head } from "./room-logs.js";
import { Snapshot, type Table } from "./snapshot.js";

/** Sorts after every other part of a key. */
const LAST = Buffer.from([255]);
const ROWS_AT_ONCE = 50;

function roomOf(at: Snapshot, roomId: string, { first = 0, standing, ...head }: Head): RoomCopy {
  const its = { start: [roomId], end: [roomId, LAST] };
  const oldRow = at.oldRows.get(roomId);
  return {
    roomId,
    ...head,
    first,
    snapshot: at.snapshots.get(roomId) as string,
    entries: Array.from(at.entries.range(its), ({ key, value }) => [key[1], value]),
    answers: Array.from(at.answers.range(its), ({ key, value }) => [key[1], value]),
    listing: oldRow ? { ...oldRow, lists: [] } : (at.rows.get(roomId) ?? null),
    standing: standing ?? null,
  };
}

/** A small store is read at one moment. A large one is read piece by piece, as Redis is, with each room in one piece. */
export function openEmbeddedReader(dataDir: string, mostGrowthBytes?: number): StoreReader {
  const folder = resolve(dataDir);
  if (!existsSync(join(folder, "data.mdb"))) throw new StartupError(`There is no hall in ${folder} (DATA_DIR).`);
  const store = new Reopening(() => new Snapshot(folder), mostGrowthBytes);

  /** Each row comes with the snapshot that it is from, which stays open until the next row is asked for. */
  async function* rowsOf<Value, Id extends Key>(
    tableIn: (snapshot: Snapshot) => Table<Value, Id>,
  ): AsyncGenerator<[Id, Value, Snapshot]> {
    for (let start: Id | undefined; ;) {
      await store.freeMemory();
      const snapshot = store.current;
      const after = start === undefined ? {} : { start, exclusiveStart: true };
      const rows = [...tableIn(snapshot).range({ ...after, limit: ROWS_AT_ONCE })];
      if (rows.length === 0) return;
      for (const { key, value } of rows) yield [(start = key), value, snapshot];
    }
  }

  return {
    description: `the embedded store in ${folder}`,
    partitions: [WHOLE_STORE],
    format1: {
      replays: async (offset, limit) =>
        Array.from(store.current.oldReplayOrder.keys({ offset, limit }), ([at, roomId]) => ({ roomId, at })),
      async replay(roomId) {
        await store.freeMemory();
        return store.current.oldReplays.get(roomId) ?? null;
      },
    },
    now: () => store.current.takenAt,
    async size() {
      const { records, heads, replayOrder, oldReplayOrder } = store.current;
      return records.count() + heads.count() + replayOrder.count() + oldReplayOrder.count();
    },
    confirm: async () => undefined,
    record: async (key) => store.current.records.get(key)?.text ?? null,
    async marks() {
      const marks = new Map<string, string>();
      for await (const [roomId, { mark }] of rowsOf(({ heads }) => heads)) marks.set(roomId, mark);
      return marks;
    },
    async *records(isWanted) {
      for await (const [key, { text, expiresAt }, { takenAt }] of rowsOf(({ records }) => records)) {
        if (!isWanted(key) || (expiresAt ?? Infinity) <= takenAt) continue;
        yield { key, text, lifetimeMs: expiresAt && expiresAt - takenAt };
      }
    },
    async *ranks() {
      for await (const [[name, member], score] of rowsOf(({ scores }) => scores)) yield { name, member, score };
    },
    async *rooms() {
      for await (const [roomId, head, snapshot] of rowsOf(({ heads }) => heads)) yield roomOf(snapshot, roomId, head);
    },
    async *replays() {
      for await (const [[at, roomId], size, { parts }] of rowsOf(({ replayOrder }) => replayOrder)) {
        yield {
          roomId,
          at,
          parts: Array.from({ length: size.parts }, (_, part) => parts.get([roomId, part]) as Buffer),
        };
      }
    },
    close: () => store.current.close(),
  };
}
