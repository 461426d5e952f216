import { Documents } from "#server/platform/store/documents.js";
import type { Store } from "#server/platform/store/store.js";
import { LONGEST_MATCH_MS } from "#server/platform/clock.js";
import { evenWhenFull, ifAvailable } from "#server/platform/store/trouble.js";

/** A note this old, of something in which the player still has no part, was left by a crash. */
const SETTLED_AFTER_MS = 60_000;
/** How long the write that follows a note may take. */
const UNDER_WAY_MS = 5000;

type Note = [id: string, at: number];

/** For each player, the things of one kind in which they may have a part. It can name too many: those have the truth. */
export class PlayerIndex {
  readonly #notes: Documents<Note[]>;
  /** The same records, for writes that free space. */
  readonly #shrinking: Documents<Note[]>;
  readonly #now: () => number;
  readonly #most: number;

  /** Past `most`, the oldest note goes. */
  constructor({ records, now }: Store, kind: string, most: number, lifetimeMs = LONGEST_MATCH_MS) {
    this.#notes = new Documents(records, `index:${kind}`, () => lifetimeMs);
    this.#shrinking = new Documents(evenWhenFull(records), `index:${kind}`, () => lifetimeMs);
    this.#now = now;
    this.#most = most;
  }

  /** Comes before the write that gives the player their part, so that no crash leaves it unlisted. */
  async note(playerId: string, id: string, at = this.#now()): Promise<void> {
    await this.#notes.update(playerId, (notes) =>
      [...(notes ?? []).filter(([other]) => other !== id), [id, at] as Note].slice(-this.#most),
    );
  }

  /** Newest first, of those that were noted by the time `upTo`. */
  async ids(playerId: string, upTo = Infinity): Promise<string[]> {
    return ((await this.#notes.get(playerId)) ?? []).flatMap(([id, at]) => (at <= upTo ? id : [])).reverse();
  }

  /** Newest first. `read` gives null for a thing in which the player has no part, and its note is then cleared. */
  async read<Value>(playerId: string, read: (id: string) => Promise<Value | null>): Promise<Value[]> {
    const settledBy = this.#now() - SETTLED_AFTER_MS;
    const ids = await this.ids(playerId);
    const values = await Promise.all(ids.map(read));
    const stale = ids.filter((_, at) => values[at] === null);
    if (stale.length > 0) await ifAvailable(this.forget(playerId, stale, settledBy), undefined);
    return values.filter((value) => value !== null);
  }

  /** For an erasure's job, which is to run again at the time given: what was noted just now may not be stored yet. */
  async clear(playerId: string): Promise<number | null> {
    await this.forget(playerId, null, this.#now() - UNDER_WAY_MS);
    return (await this.ids(playerId)).length > 0 ? this.#now() + UNDER_WAY_MS : null;
  }

  /** With null, all of them. A note from after `upTo` stays, as the player may be coming back. */
  async forget(playerId: string, ids: string[] | null, upTo = Infinity): Promise<void> {
    await this.#shrinking.update(playerId, (notes) => {
      const kept = notes?.filter(([id, at]) => at > upTo || (ids !== null && !ids.includes(id))) ?? [];
      if (kept.length === notes?.length) return notes;
      return kept.length > 0 ? kept : null;
    });
  }
}
