import { Documents } from "#server/store/documents.js";
import type { Store } from "#server/store/store.js";

const BEAT_EVERY_MS = 500;
const SHORTEST_OUTAGE_MS = 1500;
const NOTICEABLE_OUTAGE_MS = 10_000;
/** Clients take a moment to find a server again once there is one. */
const TIME_TO_RECONNECT_MS = 2000;
const OUTAGES_KEPT = 50;

interface Pulse {
  at: number;
  outages: { from: number; to: number }[];
}

/** A record that every process keeps touching. A gap in it is a time when no server could take a move. */
export class Heartbeat {
  readonly #pulses: Documents<Pulse>;
  readonly #now: () => number;
  readonly #onOutage: () => void;
  #pulse: Pulse = { at: 0, outages: [] };

  /** `onOutage` is called once clients have had time to come back from one that was long enough to notice. */
  constructor({ records, now }: Store, onOutage: () => void) {
    this.#now = now;
    this.#onOutage = onOutage;
    this.#pulses = new Documents(records, "heartbeat", () => null);
  }

  /** Once this resolves, every outage until now is known here. */
  async beat(): Promise<void> {
    if (this.#now() - this.#pulse.at < BEAT_EVERY_MS) return;
    const latest = await this.#pulses.update("servers", (pulse) => {
      const now = this.#now();
      if (pulse === null) return { at: now, outages: [] };
      if (now - pulse.at < BEAT_EVERY_MS) return pulse;
      const gap = now - pulse.at >= SHORTEST_OUTAGE_MS ? [{ from: pulse.at, to: now }] : [];
      return { at: now, outages: [...pulse.outages, ...gap].slice(-OUTAGES_KEPT) };
    });
    const outage = latest.outages.at(-1);
    if (outage && outage.to !== this.#pulse.outages.at(-1)?.to && outage.to - outage.from >= NOTICEABLE_OUTAGE_MS) {
      setTimeout(this.#onOutage, TIME_TO_RECONNECT_MS).unref();
    }
    this.#pulse = latest;
  }

  /** The deadline that makes up for outages in a turn that has run since `since`. Null if there were none. */
  repay(since: number, deadline: number): { deadline: number; repaidUntil: number } | null {
    let repayment = null;
    for (const { from, to } of this.#pulse.outages) {
      if (to <= since || from >= deadline) continue;
      deadline += to - Math.max(from, since) + TIME_TO_RECONNECT_MS;
      repayment = { deadline, repaidUntil: to };
    }
    return repayment;
  }
}
