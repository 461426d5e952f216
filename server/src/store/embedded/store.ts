import type { Archive, Rankings, Records, Store } from "#server/store/store.js";
import { EmbeddedDatabase } from "./database.js";
import { EmbeddedRoomLogs } from "./room-logs.js";

const DEFAULT_ARCHIVE_BYTES = 512 * 2 ** 20;
const PURGE_EVERY_MS = 60_000;

export async function openEmbeddedStore(dataDir: string, onError: (error: Error) => void): Promise<Store> {
  const database = new EmbeddedDatabase(dataDir, onError);
  const { purge, ...kept } = records(database);
  const timer = setInterval(() => void purge().catch(() => undefined), PURGE_EVERY_MS).unref();
  const warnings = process.env.DYNO
    ? ["This platform wipes its disk at every restart, and the embedded store with it. Set REDIS_URL."]
    : [];
  return {
    description: `the embedded store (LMDB) in ${database.folder}`,
    warnings,
    defaultArchiveBytes: DEFAULT_ARCHIVE_BYTES,
    rooms: new EmbeddedRoomLogs(database),
    records: kept,
    rankings: rankings(database),
    archive: archive(database),
    now: () => Date.now(),
    ping: () => database.check(),
    close: () => {
      clearInterval(timer);
      return database.close();
    },
  };
}

function records(database: EmbeddedDatabase): Records & { purge(): Promise<void> } {
  const values = database.table<{ text: string; expiresAt: number | null }, string>("records", "json");
  const expiries = database.table<string, [number, string]>("expiries", "string");
  const current = (key: string): string | null => {
    const stored = values.get(key);
    return stored && (stored.expiresAt ?? Infinity) > Date.now() ? stored.text : null;
  };
  return {
    get: async (key) => current(key),
    swap: (key, expected, next, lifetimeMs) =>
      database.write(() => {
        const text = current(key);
        if (text !== expected) return text === next;
        const oldExpiry = values.get(key)?.expiresAt;
        if (oldExpiry) expiries.removeSync([oldExpiry, key]);
        if (next === null) values.removeSync(key);
        else {
          const expiresAt = lifetimeMs === null ? null : Date.now() + lifetimeMs;
          values.putSync(key, { text: next, expiresAt });
          if (expiresAt !== null) expiries.putSync([expiresAt, key], "");
        }
        return true;
      }),
    purge: () =>
      database.write(() => {
        for (const [expiresAt, key] of [...expiries.getKeys({ end: [Date.now()], limit: 20_000 })]) {
          expiries.removeSync([expiresAt, key]);
          values.removeSync(key);
        }
      }),
  };
}

function rankings(database: EmbeddedDatabase): Rankings {
  const scores = database.table<number, [string, string]>("scores", "json");
  const ranks = database.table<string, [string, number, string]>("ranks", "string");
  return {
    set: (name, member, score) =>
      database.write(() => {
        const old = scores.get([name, member]);
        if (old !== undefined) ranks.removeSync([name, old, member]);
        if (score === null) scores.removeSync([name, member]);
        else {
          scores.putSync([name, member], score);
          ranks.putSync([name, score, member], "");
        }
      }),
    page: async (name, offset, limit) => {
      const range = { start: [name, Number.MAX_VALUE], end: [name, -Number.MAX_VALUE], reverse: true, offset, limit };
      return [...ranks.getKeys(range)].map(([, , member]) => member);
    },
  };
}

function archive(database: EmbeddedDatabase): Archive {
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
