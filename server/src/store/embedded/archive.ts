import type { Archive } from "#server/store/store.js";
import type { EmbeddedDatabase } from "./database.js";

export function archive(database: EmbeddedDatabase): Archive {
  const data = database.table<Buffer, string>("archive", "binary");
  const sizes = database.table<number, [number, string]>("archiveOrder", "json");
  const totals = database.table<number, "bytes">("archiveTotals", "json");
  return {
    put: (roomId, at, blob) =>
      database.write(() => {
        if (data.doesExist(roomId)) return;
        data.putSync(roomId, blob);
        sizes.putSync([at, roomId], blob.length);
        totals.putSync("bytes", (totals.get("bytes") ?? 0) + blob.length);
      }),
    get: async (roomId) => data.getBinary(roomId) ?? null,
    trim: (oldest, bytes) =>
      database.write(() => {
        let total = totals.get("bytes") ?? 0;
        const dropped = [];
        for (const { key, value } of sizes.getRange()) {
          if (key[0] >= oldest && total <= bytes) break;
          dropped.push(key);
          total -= value;
        }
        for (const key of dropped) {
          sizes.removeSync(key);
          data.removeSync(key[1]);
        }
        if (dropped.length > 0) totals.putSync("bytes", total);
      }),
  };
}
