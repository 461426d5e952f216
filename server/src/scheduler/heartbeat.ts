import { Documents } from "#server/store/documents.js";
import { evenWhenFull } from "#server/store/even-when-full.js";
import type { RoomLogs, Store } from "#server/store/store.js";

const BEAT_EVERY_MS = 500;
const SHORTEST_OUTAGE_MS = 1500;
const NOTICEABLE_OUTAGE_MS = 10_000;
/** Clients take a moment to find a server again once there is one. */
const TIME_TO_RECONNECT_MS = 2000;
const OUTAGES_KEPT = 50;

/** The kind of record in which each partition has its `Beats`. */
export const HEARTBEAT = "heartbeat";

export interface Beats {
  at: number;
  outages: { from: number; to: number }[];
}

/** A pulse for each part of the store that can be down alone, so that an outage counts only for the rooms it hit. */
export class Heartbeat {
  readonly #logs: RoomLogs;
  readonly #pulses: Map<string, Pulse>;

  /** `onOutage` is called once clients have had time to come back from one that was long enough to notice. */
  constructor({ rooms, records, now }: Store, onOutage: (partition: string) => void) {
    const documents = new Documents<Beats>(evenWhenFull(records), HEARTBEAT, () => null);
    this.#logs = rooms;
    this.#pulses = new Map(rooms.partitions.map((id) => [id, new Pulse(documents, id, now, () => onOutage(id))]));
  }

  of(roomId: string): Pulse {
    return this.#pulses.get(this.#logs.partitionOf(roomId)) as Pulse;
  }

  /** One beat for each pulse. They are not to be awaited together, as any of them may hang. */
  beatAll(): Promise<void>[] {
    return [...this.#pulses.values()].map((pulse) => pulse.beat());
  }
}

/** A record that every process keeps touching. A gap in it is a time when no server could take a move. */
export class Pulse {
  readonly #documents: Documents<Beats>;
  readonly #id: string;
  readonly #now: () => number;
  readonly #onOutage: () => void;
  #beats: Beats = { at: 0, outages: [] };

  constructor(documents: Documents<Beats>, id: string, now: () => number, onOutage: () => void) {
    this.#documents = documents;
    this.#id = id;
    this.#now = now;
    this.#onOutage = onOutage;
  }

  /** Once this resolves, every outage until now is known here. */
  async beat(): Promise<void> {
    if (this.#now() - this.#beats.at < BEAT_EVERY_MS) return;
    const latest = await this.#documents.update(this.#id, (beats) => {
      const now = this.#now();
      if (beats === null) return { at: now, outages: [] };
      if (now - beats.at < BEAT_EVERY_MS) return beats;
      const gap = now - beats.at >= SHORTEST_OUTAGE_MS ? [{ from: beats.at, to: now }] : [];
      return { at: now, outages: [...beats.outages, ...gap].slice(-OUTAGES_KEPT) };
    });
    const outage = latest.outages.at(-1);
    if (outage && outage.to !== this.#beats.outages.at(-1)?.to && outage.to - outage.from >= NOTICEABLE_OUTAGE_MS) {
      setTimeout(this.#onOutage, TIME_TO_RECONNECT_MS).unref();
    }
    this.#beats = latest;
  }

  /** The deadline that makes up for outages in a turn that has run since `since`. Null if there were none. */
  repay(since: number, deadline: number): { deadline: number; repaidUntil: number } | null {
    let repayment = null;
    for (const { from, to } of this.#beats.outages) {
      if (to <= since || from >= deadline) continue;
      deadline += to - Math.max(from, since) + TIME_TO_RECONNECT_MS;
      repayment = { deadline, repaidUntil: to };
    }
    return repayment;
  }
}
