import type { StoreWriter } from "#server/store/contents.js";
import { WHOLE_STORE } from "#server/store/store.js";
import { archive } from "./archive.js";
import { EmbeddedDatabase } from "./database.js";
import { rankings } from "./rankings.js";
import { records } from "./records.js";
import { RoomIndex } from "./room-index.js";
import type { Head } from "./room-logs.js";

/** Takes the folder as a server does, so it is refused while one runs there. */
export function openEmbeddedWriter(dataDir: string): StoreWriter {
  const database = new EmbeddedDatabase(dataDir, () => undefined);
  const heads = database.table<Head, string>("heads", "json");
  const entryTable = database.table<string, [string, number]>("entries", "string");
  const snapshots = database.table<string, string>("snapshots", "string");
  const answerTable = database.table<string, [string, string]>("answers", "string");
  const index = new RoomIndex(database);
  return {
    description: `the embedded store in ${database.folder}`,
    partitions: [WHOLE_STORE],
    records: records(database),
    rankings: rankings(database),
    archive: archive(database),
    now: () => Date.now(),
    isEmpty: async () => (await database.usage()).bytes === 0,
    putRoom: ({ roomId, snapshot, entries, answers, listing, standing, ...head }) =>
      database.write(() => {
        heads.putSync(roomId, { ...head, standing: standing ?? undefined });
        snapshots.putSync(roomId, snapshot);
        for (const [version, entry] of entries) entryTable.putSync([roomId, version], entry);
        for (const [key, answer] of answers) answerTable.putSync([roomId, key], answer);
        if (listing) index.set(roomId, listing);
      }),
    close: () => database.close(),
  };
}
