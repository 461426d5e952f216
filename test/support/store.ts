import type { ServerOptions } from "#server/index.js";
import { settingsFrom } from "#server/platform/settings.js";
import { openStore } from "#server/platform/store/open.js";
import { type Append, type Store } from "#server/platform/store/store.js";
import { MemoryStore } from "../simulation/memory-store.js";
import { onCleanUp } from "./clean-up.js";
import { onEachStore } from "./server.js";

/** A store with no server over it, closed when the test ends. */
export async function bareStore(options: ServerOptions) {
  const store = await openStore(settingsFrom(options), () => undefined);
  onCleanUp(() => store.close());
  return store;
}

export const FAR = 9e12;
export const head = (version: number) => `h${version}`;
export const entry = (version: number) => `h${version} entry ${version}`;

export function step(version: number, more: Partial<Append> = {}): Append {
  const first = version === 0;
  const after = first ? null : head(version - 1);
  const parts = { due: FAR, answers: null, snapshot: first ? "first" : null, listing: null };
  return { roomId: "room", version, head: head(version), after, entry: entry(version), ...parts, ...more };
}

export const row = (order: number, summary: string, lists = ["all"]) => ({ order, summary, lists });

/** Runs a suite on the two real stores and on the simulation's. `newStore` gives a way to open an empty one, again and again. */
export function onEveryBareStore(suite: (newStore: () => () => Promise<Store>) => void) {
  onEachStore((newStore) =>
    suite(() => {
      const { options } = newStore();
      return () => bareStore(options);
    }),
  );
  describe("on the simulation's store", () => {
    suite(() => {
      const memory = new MemoryStore(Date.now);
      return async () => memory.direct();
    });
  });
}
