import type { Archive } from "#server/store/store.js";
import type { EmbeddedDatabase } from "./database.js";

export function archive(database: EmbeddedDatabase): Archive {
  const data = database.table("replayParts");
  const sizes = database.table("replayOrder");
  const totals = database.table("replayTotals");
  return {
    put: (roomId, at, parts) =>
      database.write(() => {
        if (data.doesExist([roomId, 0])) return;
        parts.forEach((part, index) => data.putSync([roomId, index], part));
        const bytes = parts.reduce((sum, part) => sum + part.length, 0);
        sizes.putSync([at, roomId], { parts: parts.length, bytes });
        totals.putSync("bytes", (totals.get("bytes") ?? 0) + bytes);
      }),
    get: async (roomId, part) => data.getBinary([roomId, part]) ?? null,
    trim: (oldest, bytes) =>
      database.write(() => {
        let total = totals.get("bytes") ?? 0;
        const dropped = [];
        for (const replay of sizes.getRange()) {
          if (replay.key[0] >= oldest && total <= bytes) break;
          dropped.push(replay);
          total -= replay.value.bytes;
        }
        for (const { key, value } of dropped) {
          sizes.removeSync(key);
          for (let part = 0; part < value.parts; part++) data.removeSync([key[1], part]);
        }
        if (dropped.length > 0) totals.putSync("bytes", total);
      }),
  };
}
