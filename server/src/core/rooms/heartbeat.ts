import type { Outage } from "#shared/engine/room/record.js";
import type { Game } from "#shared/engine/driver/game.js";
import { lookUp } from "#shared/engine/core/text.js";
import { TIME_TO_RECONNECT_MS } from "#shared/engine/room/clocks.js";
import type { Store } from "#server/platform/store/store.js";
import type { Space } from "#server/platform/store/space.js";
import { Documents } from "#server/platform/store/documents.js";
import { DAY_MS, clock, after } from "#server/platform/clock.js";
import { type Activity, ASLEEP_EVERY_MS } from "#server/platform/activity.js";

const BEAT_EVERY_MS = 500;
const SHORTEST_OUTAGE_MS = 1500;
const NOTICEABLE_OUTAGE_MS = 10_000;
/** A game counts as unserved once no process that has it has been heard for this long. */
export const UNSERVED_AFTER_MS = 3000;
const WAKE = "wake";
const OUTAGES_KEPT = 50;
const FORGET_GAME_MS = 90 * DAY_MS;

/** The kind of record in which each partition has its `Beats`. */
export const HEARTBEAT = "heartbeat";

export interface Beats {
  at: number;
  /** The last beat of a process with connections. A gap after that is an outage, even if a sleeper ends it. */
  busyAt?: number;
  /** One that names a game was a time in which the processes that ran did not have that game. */
  outages: (Outage & { game?: string })[];
  /** By game and then by version: the last beat of a process that has it. */
  games?: Record<string, Record<string, number>>;
}

interface HeartbeatContext {
  store: Store;
  space: Space;
  games: readonly Game[];
  activity: Activity;
}

export function byStart(one: Outage, other: Outage): number {
  return one.from - other.from;
}

/**
 * A record that every process keeps touching while it could take a move. A gap in it is an outage. There is one for
 * each part of the store that can be down alone, so that an outage counts only for the rooms that it hit.
 */
export class Heartbeat {
  /** Called once clients have had time to come back from an outage that was long enough to notice. */
  onOutage: (partition: string) => void = () => undefined;
  readonly #context: HeartbeatContext;
  readonly #documents: Documents<Beats>;
  /** By partition, as last read. */
  readonly #beats = new Map<string, Beats>();
  /** By partition: when this process last beat, unless it has failed to since. */
  readonly #beatAt = new Map<string, { now: number; elapsed: number }>();

  constructor(context: HeartbeatContext) {
    this.#context = context;
    this.#documents = new Documents(context.store.records, HEARTBEAT, () => null);
    context.store.bus.subscribe(WAKE, context.activity.touch);
  }

  /** One beat for each partition. They are not to be awaited together, as any of them may hang. */
  beatAll(): Promise<Beats>[] {
    return this.#context.store.rooms.partitions.map((partition) => this.#beat(partition));
  }

  /** Every outage until now that hit a room, and with `game` the times without that. Rejects during one. */
  async outagesOf(roomId: string, game?: string): Promise<Outage[]> {
    return hitting(await this.#beat(this.#context.store.rooms.partitionOf(roomId)), game);
  }

  /** The same without asking the store. Null if the last beat that is known is so old that an outage may lie after it. */
  knownOutagesOf(roomId: string, game: string): Outage[] | null {
    const { rooms, now } = this.#context.store;
    const beats = this.#beats.get(rooms.partitionOf(roomId));
    return beats && now() - beats.at < SHORTEST_OUTAGE_MS ? hitting(beats, game) : null;
  }

  /** When a process was last heard that has this game, in this version or a later one. 0 if none is known. */
  async lastServed(roomId: string, game: string, version: number): Promise<number> {
    const { games = {} } = await this.#beat(this.#context.store.rooms.partitionOf(roomId));
    return latest(lookUp(games, game), version);
  }

  /** Whether this store has, or may have, been served with a game or a version that this process does not have. */
  async lacksSomeGame(): Promise<boolean> {
    const { store, games: own } = this.#context;
    const beats = await this.#documents.get(store.rooms.partitions[0] as string);
    const isLacked = ([id, versions]: [string, Record<string, number>]): boolean =>
      !own.some((game) => game.id === id && latest(versions, (game.version ?? 1) + 1) === 0);
    return beats !== null && (!beats.games || Object.entries(beats.games).some(isLacked));
  }

  /**
   * Names the games that this store has been served with, and that no process has now. Null if the store has yet to
   * be asked.
   */
  get unserved(): string[] | null {
    const [beats] = this.#beats.values();
    if (!beats) return null;
    return Object.entries(beats.games ?? {}).flatMap(([game, versions]) => {
      const newest = Math.max(...Object.keys(versions).map(Number));
      return beats.at - latest(versions, newest) >= UNSERVED_AFTER_MS ? `${game} ${newest}` : [];
    });
  }

  async #beat(partition: string): Promise<Beats> {
    const { store, space } = this.#context;
    const known = this.#beats.get(partition);
    if (known && !space.isFull && store.now() - known.at < BEAT_EVERY_MS) return known;
    const hasSlept = this.#hasSlept(partition);
    const write = async (): Promise<Beats> => {
      await space.measure();
      space.throwIfFull();
      return this.#documents.update(partition, (stored) => this.#after(stored, hasSlept));
    };
    const beats = await write().catch((error: unknown) => (this.#beatAt.delete(partition), Promise.reject(error)));
    this.#beatAt.set(partition, { now: store.now(), elapsed: clock.elapsed() });
    const mayBeAsleep = (versions: Record<string, number>): boolean =>
      Object.values(versions).some((at) => beats.at - at > SHORTEST_OUTAGE_MS && beats.at - at < 2 * ASLEEP_EVERY_MS);
    // A process that has a game which this one lacks must show itself, or it is taken for gone.
    if (Object.values(beats.games ?? {}).some(mayBeAsleep)) void store.bus.publish(WAKE, "").catch(() => undefined);
    const last = beats.outages.at(-1);
    if (last && last.to !== known?.outages.at(-1)?.to && last.to - last.from >= NOTICEABLE_OUTAGE_MS) {
      after(TIME_TO_RECONNECT_MS, () => this.onOutage(partition));
    }
    this.#beats.set(partition, beats);
    return beats;
  }

  /** Whether the time since this process's last beat was spent asleep, when it would have woken for a move. */
  #hasSlept(partition: string): boolean {
    const { store, activity } = this.#context;
    const last = this.#beatAt.get(partition);
    if (!last || store.now() - last.now > ASLEEP_EVERY_MS + SHORTEST_OUTAGE_MS) return false;
    return activity.isAsleep || activity.wokeAt > last.elapsed;
  }

  #after(stored: Beats | null, hasSlept: boolean): Beats {
    const { store, activity, games: own } = this.#context;
    const now = store.now();
    const isFresh = ({ id, version = 1 }: Game): boolean => now - (stored?.games?.[id]?.[version] ?? 0) < BEAT_EVERY_MS;
    const { at = now, busyAt = 0, outages = [] } = stored ?? {};
    const isBusy = activity.connections > 0;
    if (stored && own.every(isFresh) && (!isBusy || now - busyAt < BEAT_EVERY_MS)) return stored;
    const wasIdle = hasSlept && at - busyAt >= SHORTEST_OUTAGE_MS;
    const gaps: Beats["outages"] = now - at >= SHORTEST_OUTAGE_MS ? [{ from: at, to: now }] : [];
    const games = Object.fromEntries(
      Object.entries(stored?.games ?? {}).filter(([, versions]) => at - latest(versions, 1) < FORGET_GAME_MS),
    );
    for (const { id, version = 1 } of own) {
      const from = latest(games[id], 1) || at;
      if (at - from >= SHORTEST_OUTAGE_MS) gaps.push({ from, to: now, game: id });
      const later = Object.entries(games[id] ?? {}).filter(([other]) => Number(other) > version);
      games[id] = { ...Object.fromEntries(later), [version]: now };
    }
    return {
      at: Math.max(at, now),
      busyAt: isBusy ? now : busyAt,
      outages: longest([...outages, ...(wasIdle ? [] : gaps)], now).sort(byStart),
      games,
    };
  }
}

function hitting({ outages }: Beats, game?: string): Outage[] {
  return outages.filter((outage) => outage.game === undefined || outage.game === game);
}

function latest(versions: Record<string, number> | undefined, leastVersion: number): number {
  return Math.max(
    0,
    ...Object.entries(versions ?? {}).map(([version, at]) => (Number(version) >= leastVersion ? at : 0)),
  );
}

/** If there are too many to keep, those go that are shortest for their age. Only a longer clock can still be owed them. */
function longest(outages: Beats["outages"], now: number): Beats["outages"] {
  const weight = ({ from, to }: Outage): number => (to - from) / Math.max(1, now - to);
  return outages.sort((one, other) => weight(other) - weight(one)).slice(0, OUTAGES_KEPT);
}
