import { RESEND_MS } from "#server/platform/clock.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Rankings, Store } from "#server/platform/store/store.js";

/** Records in order of time, of which only so many are kept, and only for so long. */
export class BoundedList<Item extends { id: string; at: number }> {
  /** One that has been closed leaves `false`. */
  readonly items: Documents<Item | false>;
  readonly #rankings: Rankings;
  readonly #index: string;
  readonly #most: number;
  readonly #oldest: () => number;

  constructor(store: Store, kind: string, most: number, lifetimeMs: number) {
    this.items = new Documents(store.records, kind, (item) =>
      item ? Math.max(1, item.at + lifetimeMs - store.now()) : RESEND_MS,
    );
    this.#rankings = store.rankings;
    this.#index = `moderation:${kind}`;
    this.#most = most;
    this.#oldest = () => store.now() - lifetimeMs;
  }

  async isFull(): Promise<boolean> {
    return (await this.#rankings.count(this.#index, { min: this.#oldest() })) >= this.#most;
  }

  /** Safe to repeat. Past the limit, the oldest go. */
  async add(item: Item): Promise<void> {
    await this.addBeyondLimit(item);
    const extra = await this.#rankings.page(this.#index, this.#most, 10);
    await Promise.all(extra.map((id) => this.remove(id)));
  }

  /** For an item that may be taken back, and so should push out no other. */
  async addBeyondLimit(item: Item): Promise<void> {
    const stored = await this.items.setOnce(item.id, item);
    if (stored) await this.#rankings.set(this.#index, item.id, stored.at);
  }

  /** With `isClosed`, a late copy of the command that added it cannot bring it back. */
  async remove(id: string, isClosed = false): Promise<void> {
    await this.items.update(id, () => (isClosed ? false : null));
    await this.#rankings.set(this.#index, id, null);
  }

  /** Newest first. */
  async page(offset = 0, limit = this.#most): Promise<{ items: Item[]; next: string | null }> {
    const ids = await this.#rankings.page(this.#index, offset, limit + 1);
    const found = await Promise.all(ids.map((id) => this.items.get(id)));
    const hasMore = Boolean(found.splice(limit)[0]);
    return { items: found.flatMap((item) => item || []), next: hasMore ? String(offset + limit) : null };
  }
}
