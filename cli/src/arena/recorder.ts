import { patchBetween } from "#shared/engine/protocol/patch.js";
import type { Diff, GameEvent, RoomState } from "#shared/engine/protocol/state.js";

const ROOM_ID = "arena";

/** What a spectator would have seen of a match, in the shape of a replay that is downloaded from a server. */
export class Recorder {
  readonly #diffs: Diff[] = [];
  #first: RoomState | null = null;
  #last: RoomState | null = null;
  #notes: GameEvent[] = [];

  add(state: RoomState, events: GameEvent[]): void {
    if (this.#last !== null) {
      const [version, patch] = [this.#diffs.length + 1, patchBetween(this.#last, state)];
      this.#diffs.push({ roomId: ROOM_ID, version, patch, events: [...this.#notes.splice(0), ...events] });
    }
    this.#first ??= state;
    this.#last = state;
  }

  /** Puts an event of the arena's own before those of the next step. */
  note(event: GameEvent): void {
    this.#notes.push(event);
  }

  toJSON(): object {
    return { version: 0, state: this.#first, diffs: this.#diffs };
  }
}
