import type { Meter } from "./meter.js";

const KEPT_VERSIONS = 200;

interface Version {
  sent?: { at: number; by: object };
  arrivals: { at: number; by: object }[];
}

/** Times a room's moves on their way to its other viewers. A diff may come before the answer that names its version. */
export class Deliveries {
  readonly #meter: Meter;
  readonly #versions = new Map<number, Version>();

  constructor(meter: Meter) {
    this.#meter = meter;
  }

  sent(version: number, at: number, by: object): void {
    this.#update(version, (entry) => (entry.sent = { at, by }));
  }

  arrived(version: number, by: object): void {
    this.#update(version, ({ arrivals }) => arrivals.push({ at: performance.now(), by }));
  }

  #update(version: number, change: (entry: Version) => unknown): void {
    const entry = this.#versions.get(version) ?? { arrivals: [] };
    this.#versions.set(version, entry).delete(version - KEPT_VERSIONS);
    change(entry);
    if (!entry.sent) return;
    for (const { at, by } of entry.arrivals.splice(0)) {
      if (by !== entry.sent.by) this.#meter.time("viewer", at - entry.sent.at);
    }
  }
}
