import type { Refusal } from "#shared/engine/core/outcome.js";

export type TooFast = Refusal<"RATE_LIMITED"> & { retryAfterMs: number };

/** A rate with room for a burst, for each of many keys. It is synchronous, as it runs ahead of every command. */
export class RateLimit {
  readonly #what: string;
  readonly #intervalMs: number;
  readonly #burstMs: number;
  /** When each key will have its whole burst again. */
  readonly #restoredAt = new Map<string, number>();

  constructor(what: string, perSecond: number, burst: number) {
    this.#what = what;
    this.#intervalMs = 1000 / perSecond;
    this.#burstMs = Math.max(1, burst) * this.#intervalMs;
  }

  /** Spends one, or says how long to wait. */
  spend(key: string, now = Date.now()): TooFast | null {
    const owedMs = Math.max(0, (this.#restoredAt.get(key) ?? 0) - now) + this.#intervalMs;
    const retryAfterMs = Math.ceil(owedMs - this.#burstMs - 0.01);
    if (retryAfterMs <= 0) {
      this.#restoredAt.set(key, now + owedMs);
      return null;
    }
    const message = `Too many ${this.#what}. Try again in ${Math.ceil(retryAfterMs / 1000)} s.`;
    return { ok: false, code: "RATE_LIMITED", message, retryAfterMs };
  }

  forgetRested(now = Date.now()): void {
    for (const [key, at] of this.#restoredAt) if (at <= now) this.#restoredAt.delete(key);
  }
}
