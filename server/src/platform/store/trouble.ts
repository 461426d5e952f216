// Ways to carry on when the store is full, slow or away.
import { after, within, sleep } from "#server/platform/clock.js";
import { type Records, StoreUnavailable } from "./store.js";

const LONGEST_WAIT_MS = 1000;
const INSISTING_MS = { first: 1000, last: 15_000 };
const RETRY = { tries: 5, afterMs: 250 };

/** The same records, written even past Redis's `maxmemory`. Only for small ones that clocks or freeing need. */
export function evenWhenFull(records: Records): Records {
  return {
    get: (key) => records.get(key),
    swap: (key, expected, next, lifetimeMs) => records.swap(key, expected, next, lifetimeMs, true),
  };
}

/**
 * For keeping count, which is never a reason to stop play. Gives `otherwise` if the store is down, full or slow, so that
 * a command is not held up twice, or by a shard that its room is not on.
 */
export function ifAvailable<Value>(work: Promise<Value>, otherwise: Value): Promise<Value> {
  return within(LONGEST_WAIT_MS, work, otherwise).catch((error: unknown) => {
    if (error instanceof StoreUnavailable) return otherwise;
    throw error;
  });
}

/** Settles with the first try, and never rejects. While the store fails, more follow for about 45 s, ever more seldom. */
export function insist(
  work: () => Promise<void>,
  report: (error: unknown) => void,
  waitMs = INSISTING_MS.first,
): Promise<void> {
  return work().catch((error: unknown) => {
    if (!(error instanceof StoreUnavailable)) return report(error);
    if (waitMs < INSISTING_MS.last) after(waitMs, () => insist(work, report, waitMs * 1.5));
  });
}

/** For long work that nobody is waiting on, which one slow answer should not end. `step` must be safe to repeat. */
export async function withRetries<Result>(step: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof StoreUnavailable) || tries === RETRY.tries) throw error;
      await sleep(RETRY.afterMs);
    }
  }
}
