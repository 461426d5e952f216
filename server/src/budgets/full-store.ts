import { people } from "#shared/engine/room/seats.js";
import type { Log } from "#server/log.js";
import { isSleeping } from "#server/rooms/lobby-schedule.js";
import type { Rooms } from "#server/rooms/rooms.js";
import type { StoredRoom } from "#server/rooms/stored-room.js";
import type { Store } from "#server/store/store.js";
import type { Budgets } from "./budgets.js";
import type { RoomBudgets } from "./room-budgets.js";
import { FULLNESS } from "./sizes.js";

/** A reading of the store's usage is up to a second old, and each step must show in the next. */
const LOOK_EVERY_MS = 1100;
/** Nothing is dropped for a peak that is over by then. */
const LOOKS_BEFORE_FREEING = 5;
/** After every step has been tried to no avail. */
const LOOKS_BEFORE_AGAIN = 10;
const ROOMS_AT_ONCE = 100;
/** Its players may be on their way to a room that has changed since then. */
const RECENT_MS = 10_000;

interface FullStoreContext {
  store: Store;
  rooms: Rooms;
  budgets: Budgets;
  roomBudgets: RoomBudgets;
  log: Log;
  inBackground(work: Promise<unknown>): void;
  removeRoom(roomId: string, room: StoredRoom): Promise<void>;
}

interface Step {
  what: string;
  free(roomId: string, room: StoredRoom): Promise<unknown>;
}

/**
 * Frees a store that has filled up in spite of the budgets, beginning with what is missed least. It never removes a
 * player, a result that is still to be recorded, or a match in which a person has a clock. Each process does this for
 * itself, and all of it is safe to do twice.
 */
export class FullStore {
  readonly #context: FullStoreContext;
  readonly #steps: Step[];
  readonly #timer: NodeJS.Timeout;
  #isLooking = false;
  #crowdedLooks = 0;
  #replayBytes = Infinity;
  /** The next of the steps, or past them a pause. Null unless the store has been full. */
  #step: number | null = null;

  constructor(context: FullStoreContext) {
    const { roomBudgets } = context;
    const removing =
      (may: (roomId: string, room: StoredRoom) => Promise<boolean>): Step["free"] =>
      async (roomId, room) =>
        (await may(roomId, room)) && context.removeRoom(roomId, room);
    this.#context = context;
    this.#steps = [
      { what: "finished rooms", free: removing((id, room) => this.#isArchived(id, room)) },
      { what: "idle lobbies", free: removing(async (id, room) => isQuickLobby(room) && this.#isDeserted(id, room)) },
      {
        what: "the beginnings of the replays that are not yet archived",
        free: (id, room) => roomBudgets.trim(id, room),
      },
      {
        what: "deserted matches in which no person has a clock",
        free: removing(async (id, room) => isUnclockedMatch(room) && this.#isDeserted(id, room)),
      },
    ];
    this.#timer = setInterval(() => this.#isLooking || context.inBackground(this.#look()), LOOK_EVERY_MS).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  async #look(): Promise<void> {
    this.#isLooking = true;
    try {
      const fullness = await this.#context.budgets.fullness();
      this.#crowdedLooks = fullness >= FULLNESS.crowded ? this.#crowdedLooks + 1 : 0;
      if (fullness < FULLNESS.freed) this.#step = null;
      if (this.#crowdedLooks === 0) this.#replayBytes = Infinity;
      if (this.#crowdedLooks < LOOKS_BEFORE_FREEING) return;
      const hadReplays = this.#replayBytes > 0;
      await this.#dropReplays(fullness >= FULLNESS.full);
      if (hadReplays) return;
      if (fullness >= FULLNESS.full) this.#step ??= 0;
      if (this.#step === null) return;
      const step = this.#steps[this.#step];
      this.#step = (this.#step + 1) % (this.#steps.length + LOOKS_BEFORE_AGAIN);
      if (step) await this.#take(step);
    } finally {
      this.#isLooking = false;
    }
  }

  /** Halves what replays may take each time, or in a full store drops them all. */
  async #dropReplays(isFull: boolean): Promise<void> {
    const { store, log } = this.#context;
    if (this.#replayBytes === Infinity) {
      log.warn("The store is nearly full. New rooms and guests are refused, and the oldest replays are dropped.");
    }
    const { bytes } = await store.usage();
    const half = Math.floor(Math.min(this.#replayBytes, bytes) / 2);
    this.#replayBytes = isFull || half < bytes / 100 ? 0 : half;
    await store.archive.trim(0, this.#replayBytes);
  }

  async #take({ what, free }: Step): Promise<void> {
    const { store, rooms, budgets, log, inBackground } = this.#context;
    log.warn(`The store is full, and drops ${what}.`);
    const roomIds = await store.rooms.ids();
    while (roomIds.length > 0 && (await budgets.fullness()) >= FULLNESS.freed) {
      const work = roomIds.splice(0, ROOMS_AT_ONCE).map(async (roomId) => {
        const room = await rooms.current(roomId);
        if (room) await free(roomId, room);
      });
      work.forEach(inBackground);
      await Promise.allSettled(work);
    }
  }

  /** A log goes to the archive only once its result has been recorded, and the host told. */
  async #isArchived(roomId: string, { record }: StoredRoom): Promise<boolean> {
    return record.state.phase === "finished" && (await this.#context.store.rooms.entries(roomId, 0, 1)) === null;
  }

  async #isDeserted(roomId: string, room: StoredRoom): Promise<boolean> {
    const { store, rooms } = this.#context;
    if (rooms.audience(roomId) || (hasPeople(room) && store.now() - room.at < RECENT_MS)) return false;
    return (await store.rooms.attendances(roomId)).length === 0;
  }
}

function hasPeople({ record }: StoredRoom): boolean {
  return record.state.phase === "lobby" || people(record.state).length > 0;
}

/** Someone who has sat down to a slow match has been told that they need not stay. */
function isQuickLobby({ record: { state } }: StoredRoom): boolean {
  return state.phase === "lobby" && !isSleeping(state);
}

function isUnclockedMatch(room: StoredRoom): boolean {
  const { phase, options } = room.record.state;
  return phase === "playing" && (options.turnSeconds === 0 || !hasPeople(room));
}
