import type { Settings } from "#server/settings.js";
import { StartupError } from "#server/startup-error.js";
import { FORMAT, checkFormat } from "./format.js";
import type { Store } from "./store.js";

/** Redis if `redisUrl` is set, and never anything else then. Otherwise the embedded store. */
export async function openStore(
  settings: Settings,
  onError: (error: Error) => void,
  warn: (message: string) => void = () => undefined,
): Promise<Store> {
  const store = settings.redisUrl
    ? await (await import("./redis/store.js")).openRedisStore(settings, onError)
    : await (await import("./embedded/store.js")).openEmbeddedStore(settings.dataDir, onError);
  try {
    const format = await store.records.get("format");
    if (format === null) await store.records.swap("format", null, String(FORMAT), null);
    else checkFormat(Number(format), "The data");
    store.opened?.(warn);
    return store;
  } catch (error) {
    await store.close();
    throw new StartupError(`Cannot use ${store.description}. ${(error as Error).message}`);
  }
}
