import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { StartupError } from "#server/platform/startup-error.js";
import type { RoomCopy, StoreReader } from "#server/platform/store/contents.js";
import { WHOLE_STORE } from "#server/platform/store/store.js";
import { ReadTransaction } from "./read-transaction.js";
import { Reopening } from "./reopening.js";
import { type Head, type KeyIn, LAST, type TableName, type ValueIn } from "./tables.js";

const ROWS_AT_ONCE = 50;

function roomOf(
  { tables }: ReadTransaction,
  roomId: string,
  { head, version, base, due, mark, first = 0 }: Head,
): RoomCopy {
  const its = { start: [roomId], end: [roomId, LAST] };
  return {
    roomId,
    head,
    version,
    base,
    due,
    mark,
    first,
    snapshot: tables.snapshots.get(roomId) as string,
    entries: Array.from(tables.entries.range(its), ({ key, value }) => [key[1], value]),
    answers: Array.from(tables.answers.range(its), ({ key, value }) => [key[1], value]),
    listing: tables.rows.get(roomId) ?? null,
  };
}

/** A small store is read at one moment. A large one is read piece by piece, as Redis is, with each room in one piece. */
export function openEmbeddedReader(dataDir: string, mostGrowthBytes?: number): StoreReader {
  const folder = resolve(dataDir);
  if (!existsSync(join(folder, "data.mdb"))) throw new StartupError(`There is no hall in ${folder} (DATA_DIR).`);
  const store = new Reopening(() => new ReadTransaction(folder), mostGrowthBytes);

  /** Each row comes with the transaction that it is from, which stays open until the next row is asked for. */
  async function* rowsOf<Name extends TableName>(
    name: Name,
  ): AsyncGenerator<[KeyIn<Name>, ValueIn<Name>, ReadTransaction]> {
    for (let start: KeyIn<Name> | undefined; ;) {
      await store.freeMemory();
      const transaction = store.current;
      const after = start === undefined ? {} : { start, exclusiveStart: true };
      const rows = [...transaction.tables[name].range({ ...after, limit: ROWS_AT_ONCE })];
      if (rows.length === 0) return;
      for (const { key, value } of rows) yield [(start = key), value, transaction];
    }
  }

  return {
    description: `the embedded store in ${folder}`,
    partitions: [WHOLE_STORE],
    now: () => store.current.begunAt,
    async size() {
      const { records, heads, replayOrder } = store.current.tables;
      return records.count() + heads.count() + replayOrder.count();
    },
    confirm: async () => undefined,
    record: async (key) => store.current.tables.records.get(key)?.text ?? null,
    async marks() {
      const marks = new Map<string, string>();
      for await (const [roomId, { mark }] of rowsOf("heads")) marks.set(roomId, mark);
      return marks;
    },
    async *records(isWanted) {
      for await (const [key, { text, expiresAt }, { begunAt }] of rowsOf("records")) {
        if (!isWanted(key) || (expiresAt ?? Infinity) <= begunAt) continue;
        yield { key, text, lifetimeMs: expiresAt && expiresAt - begunAt };
      }
    },
    async *ranks(only) {
      for await (const [[name, member], score] of rowsOf("scores"))
        if (name === (only ?? name)) yield { name, member, score };
    },
    async *rooms() {
      for await (const [roomId, head, transaction] of rowsOf("heads")) yield roomOf(transaction, roomId, head);
    },
    async *replays() {
      for await (const [[at, roomId], size, { tables }] of rowsOf("replayOrder")) {
        yield {
          roomId,
          at,
          parts: Array.from({ length: size.parts }, (_, part) => tables.replayParts.get([roomId, part]) as Buffer),
        };
      }
    },
    close: () => store.current.close(),
  };
}
