import type { Settings } from "#server/settings.js";
import { StartupError } from "#server/startup-error.js";
import { FORMAT, checkFormat } from "./format.js";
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

/** Before anything else is written, so that from then on no earlier release starts on this data. */
async function raiseFormat(records: Records): Promise<void> {
  for (;;) {
    const format = await records.get("format");
    checkFormat(Number(format), "The data");
    if (Number(format) === FORMAT || (await records.swap("format", format, String(FORMAT), null, true))) return;
  }
}
