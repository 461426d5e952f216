import { createHash, randomBytes } from "node:crypto";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { ChatMessage } from "#shared/engine/protocol/messages.js";
import { seatOf } from "#shared/engine/protocol/state.js";
import type { Guest } from "#shared/engine/room/record.js";
import { Documents } from "#server/store/documents.js";
import type { Store } from "#server/store/store.js";
import type { Audience } from "#server/rooms/audience.js";
import { ROOM_NOT_FOUND } from "#server/rooms/cached-room.js";
import type { Rooms } from "#server/rooms/rooms.js";
import { Notice, type Viewer } from "#server/rooms/viewer.js";

const MESSAGES_KEPT = 100;

/** Room chat. It is no part of the room's state, since it has two audiences and would cost a version a message. */
export class Chat {
  readonly #store: Store;
  readonly #rooms: Rooms;
  readonly #logs: Documents<ChatMessage[]>;

  /** Chat goes with its room. `lifetimeMs` only catches what a crash left behind. */
  constructor(store: Store, rooms: Rooms, lifetimeMs: number) {
    this.#store = store;
    this.#rooms = rooms;
    this.#logs = new Documents(store.records, "chat", () => lifetimeMs);
  }

  async say(roomId: string, { playerId, name }: Guest, text: string, commandKey: string | null): Promise<Outcome> {
    const room = this.#rooms.get(roomId);
    const state = (await room.refresh())?.record.state;
    if (!state) return ROOM_NOT_FOUND;
    if (room.isArchived) return refuse("WRONG_PHASE", "This match is long over, and its chat is closed.");
    const id = createHash("sha256")
      .update(commandKey ?? randomBytes(16))
      .digest("base64url")
      .slice(0, 16);
    const spectator = state.phase === "playing" && seatOf(state, playerId) === null;
    const message: ChatMessage = { id, playerId, name, text, at: Date.now(), spectator };
    const log = await this.#logs.update(roomId, (messages) =>
      messages?.some((other) => other.id === id) ? messages : [...(messages ?? []), message].slice(-MESSAGES_KEPT),
    );
    const stored = log.find((other) => other.id === id) ?? message;
    const audience = this.#rooms.audience(roomId);
    if (audience) this.deliver(audience, [stored]);
    await this.#store.rooms.announce(roomId, JSON.stringify({ chat: stored }));
    return { ok: true };
  }

  /** Sends what has been said so far: to a newcomer, or at the end of the match to everyone. */
  async retell(audience: Audience, viewers: Iterable<Viewer>): Promise<void> {
    this.deliver(audience, (await this.#logs.get(audience.room.id)) ?? [], viewers);
  }

  deliver(audience: Audience, messages: ChatMessage[], viewers: Iterable<Viewer> = audience.viewers): void {
    if (messages.length === 0) return;
    const { id: roomId, stored } = audience.room;
    const keptFrom = stored?.record.state.phase === "finished" ? [] : audience.playerIds();
    const open = messages.filter(({ spectator }) => !spectator);
    const forPlayers = open.length === 0 ? null : Notice.of("chat", { roomId, messages: open });
    const forOthers = Notice.of("chat", { roomId, messages });
    for (const viewer of viewers) {
      const notice = keptFrom.includes(viewer.playerId) ? forPlayers : forOthers;
      if (notice && audience.viewers.has(viewer)) viewer.notify(notice, false);
    }
  }

  drop(roomId: string): Promise<void> {
    return this.#logs.remove(roomId);
  }
}
