import type { RoomRecord } from "#shared/engine/room/record.js";
import type { ErasedPlayers } from "#server/core/players/erased-players.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Core } from "#server/core/core.js";

const REMEMBERED_MS = 2 * 3_600_000;
const FORGIVEN = 2;
const FIRST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 600_000;
const MOST_KEPT = 10;

/** The quick matches that each player has lately kept from being played, and the wait that it earns them. */
export class CallOffs {
  readonly #documents: Documents<{ roomId: string; at: number }[]>;
  readonly #now: () => number;
  readonly #erased: ErasedPlayers;

  constructor({ store: { records, now }, players }: Core) {
    this.#documents = players.adopt(new Documents(records, "call-offs", () => REMEMBERED_MS));
    this.#now = now;
    this.#erased = players.erased;
  }

  /** Safe to repeat. */
  async count(playerId: string, roomId: string): Promise<void> {
    if (await this.#erased.has(playerId)) return;
    await this.#documents.update(playerId, (stored) =>
      stored?.some((other) => other.roomId === roomId)
        ? stored
        : [...(stored ?? []), { roomId, at: this.#now() }].slice(-MOST_KEPT),
    );
  }

  /** Counts a quick match against whoever called it off. Safe to repeat. */
  async countMatch(roomId: string, { state, secret }: RoomRecord): Promise<void> {
    if (state.quickMatch) await Promise.all((secret.calledOffBy ?? []).map((playerId) => this.count(playerId, roomId)));
  }

  /** When the player may next be paired. */
  async waitUntil(playerId: string): Promise<number> {
    const recent = ((await this.#documents.get(playerId)) ?? []).filter(({ at }) => at > this.#now() - REMEMBERED_MS);
    const last = recent.at(-1);
    if (!last || recent.length <= FORGIVEN) return 0;
    return last.at + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (recent.length - FORGIVEN - 1));
  }
}
