import { ERASED_NAME } from "#shared/engine/protocol/accounts.js";
import { type RoomState, seatOf } from "#shared/engine/protocol/state.js";
import { people } from "#shared/engine/room/seats.js";
import { hasSameSeats } from "#shared/engine/room/open-seats.js";
import { DAY_MS } from "#server/platform/clock.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import type { RoomListener } from "#server/core/rooms/rooms.js";
import { PlayerIndex } from "#server/core/players/player-index.js";
import type { Store } from "#server/platform/store/store.js";
import type { Settings } from "#server/platform/settings.js";
import type { CachedRoom } from "#server/core/rooms/cached-room.js";
import { ifAvailable } from "#server/platform/store/trouble.js";

const MOST_ROOMS = 300;
const REMOVALS = { most: 20, lifetimeMs: 90 * DAY_MS };

/** The ids of the people who have a seat. */
export function peopleIn(state: RoomState): string[] {
  return people(state).map(({ playerId }) => playerId);
}

/** Those who sit in an unfinished room, and whoever made it. */
export function partiesTo({ record: { state }, owner }: StoredRoom): string[] {
  if (state.phase === "finished") return [];
  return [...new Set([...peopleIn(state), ...(owner ? [owner.playerId] : state.tournament ? [] : [state.hostId])])];
}

/** Which rooms each player is in. */
export class Seats implements RoomListener {
  readonly index: PlayerIndex;
  /** The latest rooms whose list of removed players names someone, so that erasing them reaches those too. */
  readonly removals: PlayerIndex;
  readonly #read: (roomId: string) => Promise<StoredRoom | null>;

  constructor(store: Store, settings: Settings, read: (roomId: string) => Promise<StoredRoom | null>) {
    this.index = new PlayerIndex(store, "rooms", MOST_ROOMS + settings.maxRoomsPerPlayer);
    this.removals = new PlayerIndex(store, "removed-from", REMOVALS.most, REMOVALS.lifetimeMs);
    this.#read = read;
  }

  /** The unfinished rooms in which the player sits, or that they made. Newest first. */
  roomsOf(playerId: string): Promise<[roomId: string, room: StoredRoom][]> {
    return this.index.read(playerId, async (roomId): Promise<[string, StoredRoom] | null> => {
      const room = await this.#read(roomId);
      return room && partiesTo(room).includes(playerId) ? [roomId, room] : null;
    });
  }

  /** What must be stored before a room may become `after`. Null if nothing, as for any move. */
  beforeAppend(roomId: string, before: StoredRoom | null, after: StoredRoom): Promise<unknown> | null {
    const [was, is] = [before?.record.state, after.record.state];
    if (was?.seats === is.seats && was.hostId === is.hostId) return null;
    // A room's maker is noted again as they sit down, since an erasure clears older notes.
    const sitsDown = (playerId: string): boolean => Boolean(was && !seatOf(was, playerId) && seatOf(is, playerId));
    const known = before ? partiesTo(before).filter((playerId) => !sitsDown(playerId)) : [];
    const at = Math.max(after.at, (before?.at ?? 0) + 1);
    const removed = was?.removed === is.removed ? [] : (is.removed ?? []).slice(was ? -1 : 0);
    const notes = [
      ...partiesTo(after).flatMap((playerId) =>
        known.includes(playerId) ? [] : this.index.note(playerId, roomId, at),
      ),
      ...removed.flatMap(({ playerId, name }) => (name === ERASED_NAME ? [] : this.removals.note(playerId, roomId))),
    ];
    return notes.length > 0 ? Promise.all(notes) : null;
  }

  appended(room: CachedRoom, before: StoredRoom | null): Promise<unknown> | void {
    const after = room.stored as StoredRoom;
    const [was, is] = [before?.record.state, after.record.state];
    if (!before || (was?.turn && is.turn && hasSameSeats(was, is))) return;
    const gone = partiesTo(before).filter((playerId) => !partiesTo(after).includes(playerId));
    if (gone.length > 0)
      return ifAvailable(Promise.all(gone.map((playerId) => this.index.forget(playerId, [room.id], after.at))), []);
  }

  removed(roomId: string, last: StoredRoom): Promise<unknown> {
    const named = new Set([...partiesTo(last), ...peopleIn(last.record.state)]);
    return Promise.all([...named].map((playerId) => this.index.forget(playerId, [roomId])));
  }
}
