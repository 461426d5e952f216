import type { Answer, ErrorBody } from "#shared/engine/protocol/messages.js";
import { type RoomListPage, type RoomListQuery, listIdOf } from "#shared/engine/protocol/room-lists.js";
import type { Outbox } from "./outbox.js";

interface Watcher {
  listId: string;
  query: RoomListQuery;
  onPage(page: RoomListPage): void;
  onError?(error: ErrorBody): void;
  /** Until it has its answer, the outbox sees it through reconnects. */
  isAsking: boolean;
}

/** The pages of the room list that a client watches. The server forgets them with each connection. */
export class RoomLists {
  readonly #outbox: Outbox;
  readonly #watchers = new Set<Watcher>();

  constructor(outbox: Outbox) {
    this.#outbox = outbox;
  }

  watch(query: RoomListQuery, onPage: Watcher["onPage"], onError?: Watcher["onError"]): () => void {
    const listId = listIdOf(query);
    const watcher = { listId, query: { ...query }, onPage, onError, isAsking: false };
    this.#watchers.add(watcher);
    this.#ask(watcher);
    return () => {
      if (!this.#watchers.delete(watcher) || this.#watching(listId).length > 0) return;
      this.#outbox.send("unwatchRooms", { listId }, () => undefined);
    };
  }

  changed({ listId, rooms, next, leftOut }: RoomListPage & { listId: string }): void {
    const page = leftOut === undefined ? { rooms, next } : { rooms, next, leftOut };
    for (const watcher of this.#watching(listId)) if (this.#watchers.has(watcher)) watcher.onPage(page);
  }

  reconnected(): void {
    for (const watcher of this.#watchers) if (!watcher.isAsking) this.#ask(watcher);
  }

  #watching(listId: string): Watcher[] {
    return [...this.#watchers].filter((watcher) => watcher.listId === listId);
  }

  #ask(watcher: Watcher): void {
    watcher.isAsking = true;
    this.#outbox.send("watchRooms", { ...watcher.query }, (answer) => {
      watcher.isAsking = false;
      // The server takes it that all who watch this page have now seen it.
      if (answer.ok) this.changed(answer as Answer & RoomListPage & { listId: string });
      else if (this.#watchers.has(watcher)) watcher.onError?.(answer.error);
    });
  }
}
