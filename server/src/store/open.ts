import type { Settings } from "#server/settings.js";
import { StartupError } from "#server/startup-error.js";
import type { StoreReader, StoreWriter } from "./contents.js";
import { FORMAT, FORMAT_KEY, checkStoreFormat } from "./format.js";
import type { Records, Store } from "./store.js";

/** Redis if `redisUrl` is set, and never anything else then. Otherwise the embedded store. */
export async function openStore(
  settings: Settings,
  onError: (error: Error) => void,
  warn: (message: string) => void = () => undefined,
  migrate?: (store: Store) => Promise<void>,
): Promise<Store> {
  const store = settings.redisUrl
    ? await (await import("./redis/store.js")).openRedisStore(settings, onError)
    : await (await import("./embedded/store.js")).openEmbeddedStore(settings.dataDir, onError);
  try {
    await raiseFormat(store.records);
    await migrate?.(store);
    store.opened?.(warn);
    return store;
  } catch (error) {
    await store.close();
    throw new StartupError(`Cannot use ${store.description}. ${(error as Error).message}`);
  }
}

/** The same store, for a backup. */
export async function openReader(settings: Settings): Promise<StoreReader> {
  return settings.redisUrl
    ? (await import("./redis/reader.js")).openRedisReader(settings)
    : (await import("./embedded/reader.js")).openEmbeddedReader(settings.dataDir);
}

/** The same store, for a restore. */
export async function openWriter(settings: Settings, warn: (message: string) => void): Promise<StoreWriter> {
  return settings.redisUrl
    ? (await import("./redis/writer.js")).openRedisWriter(settings, warn)
    : (await import("./embedded/writer.js")).openEmbeddedWriter(settings.dataDir);
}

/** Before anything else is written, so that from then on no earlier release starts on this data. */
async function raiseFormat(records: Records): Promise<void> {
  for (;;) {
    const format = await records.get(FORMAT_KEY);
    checkStoreFormat(format);
    if (Number(format) === FORMAT || (await records.swap(FORMAT_KEY, format, String(FORMAT), null, true))) return;
  }
}
