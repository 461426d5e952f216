import { afterEntry, decodeSnapshot } from "#server/core/rooms/stored-room.js";
import { type Accounts, SAVED } from "#server/core/seating/saved-data.js";
import type { RecordCopy, RoomCopy, StoreReader } from "#server/platform/store/contents.js";

type Stored = { format: number; value: Accounts };

/**
 * The records of saved data that was lent to a room when they were read. The room may give it back and forget it before
 * the room is read, so these wait until after the rooms. What no room turns out to have is then read again.
 */
export class LentData {
  readonly #records = new Map<string, RecordCopy>();
  /** By room, and then by record: the loans that have yet to be seen there. */
  readonly #unseen = new Map<string, Map<string, { game: string; revision: number }>>();

  /** False for any other record. */
  take(record: RecordCopy): boolean {
    const { key, text } = record;
    if (!key.startsWith(`${SAVED}:`)) return false;
    for (const [game, { holder, revision }] of Object.entries((JSON.parse(text) as Stored).value)) {
      if (!holder) continue;
      this.#records.set(key, record);
      this.#unseen.set(holder.roomId, (this.#unseen.get(holder.roomId) ?? new Map()).set(key, { game, revision }));
    }
    return this.#records.has(key);
  }

  see({ roomId, snapshot, base, entries }: RoomCopy): void {
    const unseen = this.#unseen.get(roomId);
    if (!unseen) return;
    const later = entries.filter(([version]) => version > base).sort(([one], [other]) => one - other);
    const { record } = later.reduce((room, [, entry]) => afterEntry(room, entry).room, decodeSnapshot(snapshot));
    for (const [playerId, { revision }] of Object.entries(record.secret.saved ?? {}))
      if (unseen.get(`${SAVED}:${playerId}`)?.revision === revision) unseen.delete(`${SAVED}:${playerId}`);
  }

  async *records(store: StoreReader): AsyncGenerator<RecordCopy> {
    for (const [key, { game }] of [...this.#unseen.values()].flatMap((loans) => [...loans])) {
      const [record, text] = [this.#records.get(key) as RecordCopy, await store.record(key)];
      const account = text === null ? undefined : (JSON.parse(text) as Stored).value[game];
      const { format, value } = JSON.parse(record.text) as Stored;
      if (account) record.text = JSON.stringify({ format, value: { ...value, [game]: account } });
    }
    yield* this.#records.values();
  }
}
