import type { StoreWriter } from "#server/platform/store/contents.js";
import { WHOLE_STORE } from "#server/platform/store/store.js";
import { clock } from "#server/platform/clock.js";
import { archive } from "./archive.js";
import { EmbeddedDatabase } from "./database.js";
import { rankings } from "./rankings.js";
import { records } from "./records.js";
import { Reopening } from "./reopening.js";
import { RoomIndex } from "./room-index.js";

/** Takes the folder as a server does, so it is refused while one runs there. */
export function openEmbeddedWriter(dataDir: string, mostGrowthBytes?: number): StoreWriter {
  const store = new Reopening(() => openOnce(dataDir), mostGrowthBytes);
  return {
    ...store.current,
    records: {
      get: (key) => store.current.records.get(key),
      swap: (...change) => store.current.records.swap(...change),
    },
    rankings: { set: (...rank) => store.current.rankings.set(...rank) },
    archive: { put: (...replay) => store.current.archive.put(...replay) },
    isEmpty: () => store.current.isEmpty(),
    putRoom: (room) => store.current.putRoom(room),
    async freeMemory() {
      await store.freeMemory();
      await store.current.readFreeList();
    },
    close: () => store.current.close(),
  };
}

/**
 * The library reads its list of free pages only as far as it needs to. If it first needs more in the middle of a commit,
 * that commit can fail with MDB_NOTFOUND or MDB_BAD_VALSIZE. Asking for long runs of pages makes it read all of the list.
 */
function readFreeList(database: EmbeddedDatabase): Promise<void> {
  const table = database.table("snapshots");
  return database.write(() => {
    // Two lengths, as it stops at a run that fits exactly. No room has this id.
    for (const kilobytes of [400, 600]) {
      table.putSync("-", "-".repeat(kilobytes * 1024));
      table.removeSync("-");
    }
  });
}

function openOnce(dataDir: string): StoreWriter & { readFreeList(): Promise<void> } {
  const database = new EmbeddedDatabase(dataDir, () => undefined);
  const heads = database.table("heads");
  const entryTable = database.table("entries");
  const snapshots = database.table("snapshots");
  const answerTable = database.table("answers");
  const index = new RoomIndex(database);
  let reading: Promise<void> | undefined;
  return {
    description: `the embedded store in ${database.folder}`,
    partitions: [WHOLE_STORE],
    records: records(database),
    rankings: rankings(database),
    archive: archive(database),
    now: () => clock.now(),
    isEmpty: async () => (await database.usage()).bytes === 0,
    putRoom: ({ roomId, snapshot, entries, answers, listing, ...head }) =>
      database.write(() => {
        heads.putSync(roomId, head);
        snapshots.putSync(roomId, snapshot);
        for (const [version, entry] of entries) entryTable.putSync([roomId, version], entry);
        for (const [key, answer] of answers) answerTable.putSync([roomId, key], answer);
        if (listing) index.set(roomId, listing);
      }),
    readFreeList: () => (reading ??= readFreeList(database)),
    close: () => database.close(),
  };
}
