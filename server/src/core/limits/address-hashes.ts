import { createHmac } from "node:crypto";
import { Documents } from "#server/platform/store/documents.js";
import type { Store } from "#server/platform/store/store.js";
import { DAY_MS } from "#server/platform/clock.js";
import { shortHash, randomText } from "#server/platform/ids.js";
import { newCache } from "#server/platform/cache.js";
import { evenWhenFull, ifAvailable } from "#server/platform/store/trouble.js";

/** A key is in use for one period, and is kept for one more to know the addresses that come back. */
export const KEY_PERIOD_MS = 30 * DAY_MS;
/** Of a hash with no key, as format 2 stored them. A keyed one is longer. */
export const DIGEST_LENGTH = 12;
const HASH_LENGTH = 16;
const READ_AGAIN_MS = { usually: 600_000, afterFailure: 1000 };
const IDS_KEPT = 50_000;

/** What the keyed hash is taken of, so that one which format 2 stored can be given a key without its address. */
export function digestOf(address: string): string {
  return shortHash(address, DIGEST_LENGTH);
}

/**
 * What stands for an address in the store. There are so few addresses that a plain hash gives one away. So this one has
 * a random key, which all processes share, which changes, and which no backup holds.
 */
export class AddressHashes {
  readonly #now: () => number;
  readonly #storedKeys: Documents<{ key: string; period: number }>;
  /** By hash. They go when its key does. */
  readonly #storedIds: Documents<string>;
  /** Those that this process knows to be stored. */
  readonly #ids = newCache<string>(IDS_KEPT);
  /** While the store has not given the shared key, this process counts by one of its own. */
  readonly #spareKey = newKey();
  #keys = new Map<number, string>();
  #readAgainAt = 0;
  #reading: Promise<void> = Promise.resolve();

  constructor({ records, now }: Store) {
    const lifetimeOf = (period: number): number => Math.max(1, (period + 2) * KEY_PERIOD_MS - now());
    this.#now = now;
    this.#storedKeys = new Documents(evenWhenFull(records), "address-key", ({ period }) => lifetimeOf(period));
    this.#storedIds = new Documents(records, "address-id", () => lifetimeOf(this.#period));
  }

  /** Reads the keys, if that is due. It never fails, and does not wait for a slow store. */
  refresh(): Promise<void> {
    if (this.#now() < this.#readAgainAt) return this.#reading;
    this.#readAgainAt = this.#now() + READ_AGAIN_MS.usually;
    const reading = this.#readKeys().catch(() => void (this.#readAgainAt = this.#now() + READ_AGAIN_MS.afterFailure));
    return (this.#reading = ifAvailable(reading, undefined));
  }

  /** False while this process has only its own key. */
  get isShared(): boolean {
    return this.#keys.has(this.#period);
  }

  /** Under the present key. It does not wait for the store. */
  hash(digest: string): string {
    void this.refresh();
    return keyed(this.#keys.get(this.#period) ?? this.#spareKey, digest);
  }

  /** Under the key before, unless that was replaced over `withinMs` ago. */
  earlierHash(digest: string, withinMs = KEY_PERIOD_MS): string | undefined {
    const key = this.#now() % KEY_PERIOD_MS < withinMs ? this.#keys.get(this.#period - 1) : undefined;
    return key && keyed(key, digest);
  }

  /** For what lasts longer than a key: the first hash that the address had, for as long as it keeps coming back. */
  async idOf(digest: string): Promise<string> {
    if (!this.isShared) await this.refresh();
    const hash = this.hash(digest);
    return this.#ids.get(hash) ?? (await ifAvailable(this.#storedIdOf(digest), null)) ?? hash;
  }

  /** The same for a ban, which must hold when the store is in trouble. It rejects where `idOf` would guess. */
  async sureIdOf(digest: string): Promise<string> {
    if (!this.isShared) await this.#readKeys();
    const hash = this.hash(digest);
    return this.#ids.get(hash) ?? (await this.#storedIdOf(digest)) ?? hash;
  }

  /** Gives `idOf` an address that has come, and has it keep that id under the next key. */
  async seen(digest: string): Promise<string> {
    const id = await this.idOf(digest);
    const hash = this.hash(digest);
    if (!this.#ids.has(hash)) await ifAvailable(this.#keep(digest, hash), undefined);
    return id;
  }

  get #period(): number {
    return Math.floor(this.#now() / KEY_PERIOD_MS);
  }

  /** The next key is made ahead, so that every process changes to it at the same moment. */
  async #readKeys(): Promise<void> {
    const period = this.#period;
    const made = (period: number): Promise<{ key: string; period: number }> =>
      this.#storedKeys.setOnce(String(period), { key: newKey(), period });
    const found = await Promise.all([this.#storedKeys.get(String(period - 1)), made(period), made(period + 1)]);
    this.#keys = new Map(found.flatMap((one) => (one ? [[one.period, one.key]] : [])));
  }

  async #storedIdOf(digest: string): Promise<string | null> {
    const earlier = this.earlierHash(digest);
    return (await this.#storedIds.get(this.hash(digest))) ?? (earlier ? this.#storedIds.get(earlier) : null);
  }

  /** It asks the store again, as `idOf` may have given up on a slow one. */
  async #keep(digest: string, hash: string): Promise<void> {
    this.#ids.set(hash, await this.#storedIds.setOnce(hash, (await this.#storedIdOf(digest)) ?? hash));
  }
}

function newKey(): string {
  return randomText(32);
}

function keyed(key: string, digest: string): string {
  return createHmac("sha256", key).update(digest).digest("base64url").slice(0, HASH_LENGTH);
}
