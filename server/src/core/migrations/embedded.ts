import type { EmbeddedDatabase } from "#server/platform/store/embedded/database.js";
import { rankings } from "#server/platform/store/embedded/rankings.js";
import { RoomIndex } from "#server/platform/store/embedded/room-index.js";
import type { Backend } from "./migration.js";

export function embeddedBackend(database: EmbeddedDatabase): Backend {
  const [answered, snapshots, log] = [
    database.table("answers"),
    database.table("snapshots"),
    database.table("entries"),
  ];
  const [pages, sizes] = [database.table("replayParts"), database.table("replayOrder")];
  const totals = database.table("replayTotals");
  const index = new RoomIndex(database);
  return {
    // The folder would not have opened.
    hasProcessOf: async () => false,
    setRank: rankings(database).set,
    replaceRoom: ({ roomId, answers: old }, { snapshot, entries, listing, answers }) =>
      database.write(() => {
        for (const [name] of old) answered.removeSync([roomId, name]);
        for (const [name, text] of answers) answered.putSync([roomId, name], text);
        snapshots.putSync(roomId, snapshot);
        for (const [version, entry] of entries) log.putSync([roomId, version], entry);
        if (listing) index.set(roomId, listing);
      }),
    replaceReplay: ({ roomId, at }, parts) =>
      database.write(() => {
        const bytes = parts.reduce((sum, part) => sum + part.length, 0);
        totals.putSync("bytes", totals.get("bytes")! + bytes - sizes.get([at, roomId])!.bytes);
        sizes.putSync([at, roomId], { parts: parts.length, bytes });
        parts.forEach((part, number) => pages.putSync([roomId, number], part));
      }),
    async *wholeReplays() {
      const replays = database.root.openDB<Buffer, string>({ name: "archive", encoding: "binary" });
      for (const roomId of [...replays.getKeys()]) {
        yield {
          roomId,
          data: replays.getBinary(roomId)!,
          drop: () => database.write(() => replays.removeSync(roomId)),
        };
      }
    },
    dropFormat1Indexes: async () => {
      for (const name of ["listings", "archiveOrder", "archiveTotals"]) database.root.openDB({ name }).dropSync();
    },
  };
}
