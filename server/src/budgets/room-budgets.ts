import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import type { Log } from "#server/log.js";
import type { CachedRoom } from "#server/rooms/cached-room.js";
import { SNAPSHOT_EVERY } from "#server/rooms/meter.js";
import type { Replays } from "#server/rooms/replays.js";
import type { RoomAccounts } from "#server/rooms/rooms.js";
import type { Owner, StoredRoom } from "#server/rooms/stored-room.js";
import { DAY_MS, type Settings } from "#server/settings.js";
import { Documents } from "#server/store/documents.js";
import { evenWhenFull } from "#server/store/even-when-full.js";
import type { Store } from "#server/store/store.js";
import type { Budgets } from "./budgets.js";
import { added, sized } from "./ledgers.js";

/** A room is measured each time that it has grown by this much. Between times, it is counted as half way there. */
const STEP_BYTES = 32 * 1024;
/** The shares of their budget at which an owner gets no more rooms, and at which their rooms lose their oldest entries. */
const NO_NEW_ROOMS = 2 / 3;
const TRIM = 0.85;
/** How far over their budget an owner may be before a quick or rated match ends: its other players did not choose them. */
const LEEWAY_FOR_OTHERS = 1.5;
/** Rooms are given back as they go. This only catches what a crash left behind. */
const LIFETIME_MS = 30 * DAY_MS;

const TOO_MANY_ROOMS = refuse(
  "TOO_MANY_ROOMS",
  "Your rooms, or those from your address, take all the space that they may. Finish some, or let them expire.",
);
const HALT = { type: "halt", reason: "limit", message: "This match has used all the space that it may." } as const;

interface RoomBudgetContext {
  store: Store;
  budgets: Budgets;
  replays: Replays;
  settings: Settings;
  log: Log;
  inBackground(work: Promise<unknown>): void;
  removeRoom(roomId: string, room: StoredRoom): Promise<void>;
}

/** Keeps each room within its own budget and its owner's: first by dropping its oldest entries, and last by ending it. */
export class RoomBudgets implements RoomAccounts {
  readonly #context: RoomBudgetContext;
  /** By room: how much of its meter's `logBytes` is gone. */
  readonly #trimmed: Documents<number>;
  /** The step at which each room was last measured here. Infinity while it is being measured. */
  readonly #steps = new WeakMap<CachedRoom, number>();

  constructor(context: RoomBudgetContext) {
    this.#context = context;
    this.#trimmed = new Documents(evenWhenFull(context.store.records), "trimmed", () => LIFETIME_MS);
  }

  async refuseAnother(playerId: string | undefined): Promise<Refusal | null> {
    const { budgets } = this.#context;
    const refusal = await budgets.refuseIfCrowded();
    if (refusal || playerId === undefined) return refusal;
    return (await budgets.used("rooms", await budgets.ownerFor(playerId))) >= NO_NEW_ROOMS ? TOO_MANY_ROOMS : null;
  }

  async open(roomId: string, record: RoomRecord, playerId: string): Promise<Owner | undefined> {
    const { budgets } = this.#context;
    const owner = await budgets.ownerFor(playerId);
    if (owner) await budgets.post("rooms", owner, sized(roomId, 2 * sizeOf(record) + STEP_BYTES / 2, LIFETIME_MS));
    return owner;
  }

  async reserve(playerId: string, bytes: number, lifetimeMs: number): Promise<void> {
    const { budgets } = this.#context;
    await budgets.post("rooms", await budgets.ownerFor(playerId), added(bytes, lifetimeMs));
  }

  /** Runs after every command, and does nothing after most. */
  grew(room: CachedRoom): void {
    const { meter, record } = room.stored as StoredRoom;
    const step = Math.floor((meter.logBytes + meter.keyBytes) / STEP_BYTES);
    const { settings, inBackground } = this.#context;
    if (step === 0 || !settings.rateLimits || record.state.phase === "finished") return;
    if (step <= (this.#steps.get(room) ?? 0)) return;
    this.#steps.set(room, Infinity);
    const measured = this.#keepInBudget(room);
    inBackground(measured);
    measured.then(
      (fits) => this.#steps.set(room, fits ? step : 0),
      () => this.#steps.delete(room),
    );
  }

  /** The room's log has gone to the archive. The rest of it is given back at `removeAt`. */
  async archived(roomId: string, { owner, record, meter }: StoredRoom, removeAt: number): Promise<void> {
    const { budgets, store } = this.#context;
    if (owner)
      await budgets.post("rooms", owner, sized(roomId, sizeOf(record) + meter.keyBytes, removeAt - store.now()));
  }

  async removed(roomId: string, owner: Owner | undefined): Promise<void> {
    await Promise.all([this.#context.budgets.post("rooms", owner, sized(roomId, 0, 0)), this.#trimmed.remove(roomId)]);
  }

  /** Drops the entries before the latest snapshot, so that the replay opens there. Gives the bytes that are gone in all. */
  async trim(roomId: string, { version, meter, record }: StoredRoom): Promise<number> {
    if (record.state.phase === "finished") return this.#context.replays.startAt(roomId, version);
    if (version < SNAPSHOT_EVERY) return 0;
    await this.#context.replays.startAt(roomId, version - (version % SNAPSHOT_EVERY));
    return this.#trimmed.update(roomId, (bytes) => Math.max(bytes ?? 0, meter.logBytesAtSnapshot));
  }

  /** False if the room had to be ended. */
  async #keepInBudget(room: CachedRoom): Promise<boolean> {
    const { budgets } = this.#context;
    const stored = room.stored as StoredRoom;
    const { meter, owner, record } = stored;
    const [sizes, trimmed] = await Promise.all([budgets.sizes(), this.#trimmed.get(room.id)]);
    const stateBytes = sizeOf(record);
    if (stateBytes > sizes.state) return this.#end(room, `its state has grown to ${stateBytes} bytes`);
    const measure = async (gone: number): Promise<{ own: number; owners: number }> => {
      // A log holds the state twice: in its snapshot, and in its first entry.
      const bytes = meter.logBytes - gone + meter.keyBytes + 2 * stateBytes + STEP_BYTES / 2;
      return {
        own: bytes / sizes.room,
        owners: await budgets.post("rooms", owner, sized(room.id, bytes, LIFETIME_MS)),
      };
    };
    let used = await measure(trimmed ?? 0);
    if (used.own > 1 || used.owners > TRIM) used = await measure(await this.trim(room.id, stored));
    if (used.own > 1) return this.#end(room, "it is over its budget (ROOM_BUDGET_MB)");
    const { phase, quickMatch, rated, tournament } = record.state;
    const most = phase === "playing" && (quickMatch || rated || tournament) ? LEEWAY_FOR_OTHERS : 1;
    return used.owners <= most || this.#end(room, "its maker or their address is over budget");
  }

  async #end(room: CachedRoom, why: string): Promise<false> {
    const { stored } = room;
    if (!stored || stored.record.state.phase === "finished") return false;
    const { game, phase } = stored.record.state;
    this.#context.log.warn({ game }, `A room of "${game}" is ended, as ${why}.`);
    await (phase === "lobby" ? this.#context.removeRoom(room.id, stored) : room.commit(HALT, null));
    return false;
  }
}

function sizeOf(record: RoomRecord): number {
  return Buffer.byteLength(JSON.stringify(record));
}
