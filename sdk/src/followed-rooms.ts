import type { ServerEvents } from "#shared/engine/protocol/events.js";
import type { Joined } from "./built-in-games.js";
import type { Outbox } from "./outbox.js";
import type { Room } from "./room.js";
import { RoomCopy } from "./room-copy.js";

/** An event from the server, with its payload. */
export type Heard = {
  [Event in keyof ServerEvents]: { event: Event; payload: ServerEvents[Event] };
}[keyof ServerEvents];

/** The rooms that a client has joined, each with its one copy. */
export class FollowedRooms {
  readonly #outbox: Outbox;
  readonly #copies = new Map<string, RoomCopy>();

  constructor(outbox: Outbox) {
    this.#outbox = outbox;
  }

  follow(roomId: string, playerId: string, joined: Joined): Room {
    const known = this.#copies.get(roomId);
    known?.replace(joined);
    if (known) return known.room;
    const copy = new RoomCopy(roomId, joined, {
      playerId,
      outbox: this.#outbox,
      forget: () => this.#copies.delete(roomId),
      left: () => this.#copies.get(roomId)?.close("left"),
    });
    this.#copies.set(roomId, copy);
    return copy.room;
  }

  /** Hands a room's event to its copy, and ignores any other. */
  hear({ event, payload }: Heard): void {
    switch (event) {
      case "diff":
        return this.#copies.get(payload.roomId)?.apply(payload);
      case "snapshot":
        return this.#copies.get(payload.roomId)?.replaceUnasked(payload);
      case "presence":
        return this.#copies.get(payload.roomId)?.setPresence(payload);
      case "chat":
        return this.#copies.get(payload.roomId)?.addMessages(payload.messages);
      case "rematchOffered":
        return this.#copies.get(payload.roomId)?.offerRematch(payload);
      case "rematchWithdrawn":
        return this.#copies.get(payload.roomId)?.withdrawRematch();
      case "roomClosed":
        return this.#copies.get(payload.roomId)?.close(payload.reason);
    }
  }

  reconnected(): void {
    for (const copy of this.#copies.values()) copy.rejoin();
  }

  close(): void {
    for (const copy of this.#copies.values()) copy.close("left");
  }
}
