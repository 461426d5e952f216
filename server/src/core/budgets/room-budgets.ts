import { refuse, type Refusal } from "#shared/engine/core/outcome.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { people } from "#shared/engine/room/seats.js";
import { withoutLoans } from "#shared/engine/room/loans.js";
import type { Settings } from "#server/platform/settings.js";
import type { Store } from "#server/platform/store/store.js";
import type { Replays } from "#server/core/rooms/replays.js";
import type { Log } from "#server/platform/log.js";
import { Documents } from "#server/platform/store/documents.js";
import type { CachedRoom } from "#server/core/rooms/cached-room.js";
import type { Owner, StoredRoom } from "#server/core/rooms/stored-room.js";
import { spentBy, SNAPSHOT_EVERY, NOBODY } from "#server/core/rooms/meter.js";
import type { Space } from "#server/platform/store/space.js";
import { DAY_MS } from "#server/platform/clock.js";
import { evenWhenFull } from "#server/platform/store/trouble.js";
import { type Budgets, type Measure, sizeOf } from "./budgets.js";
import { type Weight, refuseSpender, limitReached } from "./room-limits.js";

/** A room is measured each time that it has grown by this much. */
const STEP_BYTES = 32 * 1024;
/** What is set aside for a new room's match. */
const ORDINARY_MATCH_BYTES = 48 * 1024;
/** The command ids of all its people together, and its log. No budget but its own touches a room within these. */
const ORDINARY = { keyBytes: 64 * 1024, logBytes: 256 * 1024 };
/** The share of their budget at which an owner gets no more rooms. The rest is for those that they have. */
const NO_NEW_ROOMS = 2 / 3;
/** Rooms are given back as they go. This only catches what a crash left behind. */
const LIFETIME_MS = 60 * DAY_MS;

const TOO_MANY_ROOMS = refuse(
  "TOO_MANY_ROOMS",
  "Your rooms, or those from your address, take all the space that they may. Finish some, or let them expire.",
);

interface RoomBudgetContext {
  store: Store;
  space: Space;
  budgets: Budgets;
  replays: Replays;
  settings: Settings;
  log: Log;
  current(roomId: string): Promise<StoredRoom | null>;
  inBackground(work: Promise<unknown>): void;
}

/** A budget decides whether a room may be made. After that, only the room's own size can pause it. */
export class RoomBudgets {
  readonly #context: RoomBudgetContext;
  /** By room: how much of its meter's `logBytes` is gone. */
  readonly #trimmed: Documents<number>;
  /** As of the step at which each room was last measured here. */
  readonly #measured = new WeakMap<CachedRoom, Omit<Weight, "sizes"> & { step: number }>();

  constructor(context: RoomBudgetContext) {
    this.#context = context;
    this.#trimmed = new Documents(evenWhenFull(context.store.records), "trimmed", () => LIFETIME_MS);
  }

  async refuseAnother(owner: Owner | undefined): Promise<Refusal | null> {
    return (await this.#context.budgets.used("rooms", owner)) >= NO_NEW_ROOMS ? TOO_MANY_ROOMS : null;
  }

  /** Counts a room, and then has `create` store it. */
  open(roomId: string, record: RoomRecord, owner: Owner | undefined, create: () => Promise<void>): Promise<void> {
    const bytes = 2 * sizeOf(record) + ORDINARY_MATCH_BYTES;
    const measure: Measure = () => Promise.allSettled([opening]).then(() => this.#measure(roomId));
    const opening = this.#context.budgets.post("rooms", owner, roomId, bytes, LIFETIME_MS, measure).then(create);
    return opening;
  }

  refuseCommand(room: CachedRoom, playerId: string): Refusal | null {
    return refuseSpender(room.stored as StoredRoom, playerId, this.#weightOf(room), this.#context.settings);
  }

  /** Whether a match that was paused at a limit has some way to go again. */
  hasSpace(room: CachedRoom): boolean {
    const stored = room.stored as StoredRoom;
    const weight = this.#weightOf(room);
    const exact = weight && { ...weight, stateBytes: sizeOf(stored.record) };
    return limitReached(stored, exact, this.#context.settings, 0.9) === null;
  }

  /** Runs after every command, and does nothing after most. */
  grew(room: CachedRoom): void {
    const { settings, log, inBackground } = this.#context;
    const stored = room.stored as StoredRoom;
    const { meter, record } = stored;
    const { game, phase, paused } = record.state;
    if (phase === "finished" || paused) return;
    const step = Math.floor((meter.logBytes + meter.keyBytes) / STEP_BYTES);
    const last = this.#measured.get(room);
    if (settings.rateLimits && step > (last?.step ?? 0)) {
      const measured = { step, stateBytes: sizeOf(record), overBudget: last?.overBudget ?? [] };
      this.#measured.set(room, measured);
      inBackground(this.#count(room.id, stored, measured));
    }
    const limit = phase === "playing" && limitReached(stored, this.#weightOf(room), settings);
    if (!limit) return;
    log.warn({ game, roomId: room.id }, `The room ${room.id} of "${game}" has reached ${limit}, and is paused.`);
    inBackground(room.pause("limit"));
  }

  /** The room's log has gone to the archive. The rest of it is given back at `removeAt`. */
  async archived(roomId: string, room: StoredRoom, removeAt: number): Promise<void> {
    const { budgets, store } = this.#context;
    await budgets.giveBack(
      "rooms",
      room.owner,
      roomId,
      sizeOf(withoutLoans(room.record)) + ownersKeyBytes(room),
      removeAt - store.now(),
    );
  }

  async removed(roomId: string, payers: RoomPayers | null): Promise<void> {
    const { budgets } = this.#context;
    await Promise.all([
      budgets.giveBack("rooms", payers?.owner, roomId),
      ...(payers?.senders ?? []).map((playerId) => budgets.giveBack("rooms", playerId, `${roomId} ${playerId}`)),
      this.#trimmed.remove(roomId),
    ]);
  }

  #weightOf(room: CachedRoom): Weight | null {
    const { settings, space } = this.#context;
    const { stateBytes = 0, overBudget = [] } = this.#measured.get(room) ?? {};
    return settings.rateLimits ? { sizes: space.sizes, stateBytes, overBudget } : null;
  }

  /** Enters a room in its payers' budgets, and drops its oldest entries if it has no space for them. */
  async #count(roomId: string, room: StoredRoom, measured: Omit<Weight, "sizes">): Promise<void> {
    const { budgets, replays, space } = this.#context;
    const { meter, owner, version } = room;
    const heavy = heavySenders(room);
    const shares = await Promise.all(heavy.map((id) => this.#countKeys(roomId, id, spentBy(meter, id)[2])));
    measured.overBudget = heavy.filter((_, at) => (shares[at] as number) > 1);

    const post = (logBytes: number): Promise<number> => {
      const bytes = ownersBytes(room, logBytes, measured.stateBytes);
      return budgets.post("rooms", owner, roomId, bytes, LIFETIME_MS, () => this.#measure(roomId));
    };
    const logBytes = meter.logBytes - ((await this.#trimmed.get(roomId)) ?? 0);
    const isOwnerOver = (await post(logBytes)) > 1 && logBytes > Math.min(ORDINARY.logBytes, space.sizes.room / 8);
    const isOver = logBytes + meter.keyBytes + 2 * measured.stateBytes > space.sizes.room;
    if (!(isOver || isOwnerOver) || version < SNAPSHOT_EVERY) return;
    await replays.startAt(roomId, version - (version % SNAPSHOT_EVERY));
    const gone = await this.#trimmed.update(roomId, (bytes) => Math.max(bytes ?? 0, meter.logBytesAtSnapshot));
    await post(meter.logBytes - gone);
  }

  /** Gives the share of their own budget that the player has then used. */
  #countKeys(roomId: string, playerId: string, bytes: number): Promise<number> {
    const measure: Measure = () => this.#measure(roomId, playerId);
    return this.#context.budgets.post("rooms", playerId, `${roomId} ${playerId}`, bytes, LIFETIME_MS, measure);
  }

  /** What a room costs its owner now, or a heavy sender. A finished one is left to `archived` and `removed`. */
  async #measure(roomId: string, senderId?: string): Promise<number | null> {
    const room = await this.#context.current(roomId);
    if (!room || room.record.state.phase === "finished") return null;
    if (senderId !== undefined) return spentBy(room.meter, senderId)[2];
    return ownersBytes(room, room.meter.logBytes - ((await this.#trimmed.get(roomId)) ?? 0), sizeOf(room.record));
  }
}

export type RoomPayers = { owner?: Owner; senders: string[] };

export function payersOf(room: StoredRoom): RoomPayers {
  return { owner: room.owner, senders: heavySenders(room) };
}

/** The people whose command ids take so much that they count against their own budgets, and not the owner's. */
function heavySenders({ meter, record }: StoredRoom): string[] {
  const { joinable, leavable, capacity } = record.state;
  // Who pays must not change as people come and go, or they would not be paid back when the room is removed.
  const seats =
    joinable || leavable ? Object.values(capacity).reduce((sum, most) => sum + most) : people(record.state).length;
  return (meter.spent ?? []).flatMap(([, , keyBytes, payer]) =>
    payer !== NOBODY && keyBytes > ORDINARY.keyBytes / seats ? payer : [],
  );
}

function ownersBytes(room: StoredRoom, logBytes: number, stateBytes: number): number {
  return Math.max(ORDINARY_MATCH_BYTES, logBytes + ownersKeyBytes(room)) + 2 * stateBytes;
}

function ownersKeyBytes(room: StoredRoom): number {
  return heavySenders(room).reduce((left, playerId) => left - spentBy(room.meter, playerId)[2], room.meter.keyBytes);
}
