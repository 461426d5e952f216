import { refuse, type Refusal } from "#shared/engine/core/outcome.js";
import { DAY_MS, after } from "#server/platform/clock.js";
import type { Owner } from "#server/core/rooms/stored-room.js";
import { type Store, StoreFull } from "#server/platform/store/store.js";
import type { Settings } from "#server/platform/settings.js";
import type { Space } from "#server/platform/store/space.js";
import { type AddressHashes, digestOf } from "#server/core/limits/address-hashes.js";
import { Documents } from "#server/platform/store/documents.js";
import { newCache } from "#server/platform/cache.js";
import { newId, shortHash } from "#server/platform/ids.js";
import { ifAvailable, insist } from "#server/platform/store/trouble.js";

/** A guest's record, with the keys of their latest commands and what the limits keep about them. */
const GUEST_BYTES = 2048;
const POST_AGAIN_MS = 1000;
const ARRIVALS_KEPT = 50_000;
/** What an address pays for is given back by then at the latest, as its players may have moved to another. */
const LONGEST_FOR_AN_ADDRESS_MS = 60 * DAY_MS;
const TOO_MANY_GUESTS = refuse("SERVER_FULL", "This server has no more space for new guests from your address.");

/** The parts of a player's or an address's budget. They are kept apart, so that chat or armies never keep anyone from playing. */
const PARTS = { rooms: 0.65, records: 0.15, chat: 0.1, guests: 0.1 };
type Part = keyof typeof PARTS;

/** Either of them, or both. Undefined while budgets are lifted. */
type Payers = Partial<Owner> | undefined;

/** An item's size as it is now. Null if it is not there: a 0 posted then could undo the posting of whoever is making it. */
export type Measure = () => Promise<number | null>;

interface BudgetContext {
  store: Store;
  settings: Settings;
  space: Space;
  addressHashes: AddressHashes;
  report(error: unknown): void;
}

/** What players and addresses may keep in the store: bytes, and places in what everyone shares. */
export class Budgets {
  /** By player: the address that they last came from. */
  readonly addresses: Documents<{ address: string; at: number }>;
  readonly #context: BudgetContext;
  /** Where each place was taken, as its player may have moved or gone by the time that it is left. */
  readonly #places: Documents<{ address: string; keptMs: number }>;
  /** The addresses of those who came to this process lately, so that a slow store lets no room escape its address. */
  readonly #arrivals = newCache<string>(ARRIVALS_KEPT);

  constructor(context: BudgetContext) {
    this.#context = context;
    this.#places = new Documents(context.store.records, "place", ({ keptMs }) => keptMs);
    this.addresses = new Documents(context.store.records, "address", () => context.settings.guestDays * DAY_MS);
  }

  /** Counts a guest who is about to be made against their address. */
  async admitGuest(address: string): Promise<Refusal | null> {
    const { settings, space, addressHashes } = this.#context;
    const payers = settings.rateLimits ? { address: await addressHashes.idOf(digestOf(address)) } : undefined;
    const refusal =
      (await space.refuseIfCrowded()) ?? ((await this.used("guests", payers)) >= 1 ? TOO_MANY_GUESTS : null);
    // It is not tried again, or each try to connect during an outage would count as a guest.
    if (!refusal)
      await this.post("guests", payers, newId(), GUEST_BYTES, settings.guestDays * DAY_MS, async () => null);
    return refusal;
  }

  /** From now on, what this player stores counts against this address too. */
  async arrived(playerId: string, from: string): Promise<void> {
    const { settings, store, addressHashes } = this.#context;
    if (!settings.rateLimits) return;
    const [address, at] = [await addressHashes.seen(digestOf(from)), store.now()];
    this.#arrivals.set(playerId, address);
    const renewBefore = at - (settings.guestDays * DAY_MS) / 2;
    const noted = this.addresses.update(playerId, (known) =>
      known?.address === address && known.at > renewBefore ? known : { address, at },
    );
    await ifAvailable<unknown>(noted, null);
  }

  /** Undefined while budgets are lifted. If the store fails it has no address, or with `mayFail` rejects. */
  async ownerFor(playerId: string, mayFail = false): Promise<Owner | undefined> {
    if (!this.#context.settings.rateLimits) return undefined;
    if (this.#arrivals.has(playerId)) return { playerId, address: this.#arrivals.get(playerId) };
    const noted = this.addresses.get(playerId);
    return { playerId, address: (await (mayFail ? noted : ifAvailable(noted, null)))?.address };
  }

  /** The larger share that the player or the address has used of this part of their budget. 1 is all of it. */
  async used(part: Part, payers: Payers | string): Promise<number> {
    return this.#largestShare(part, payers, (name) => ifAvailable(this.#context.store.ledgers.total(name), 0));
  }

  /**
   * Sets an item's size for the player and the address, and gives what is `used` then. Safe to repeat. What the store
   * fails is tried again, with the size that `measure` gives by then.
   */
  post(
    part: Part,
    payers: Payers | string,
    item: string,
    bytes: number,
    lifetimeMs = 0,
    measure: Measure = () => Promise.resolve(bytes),
  ): Promise<number> {
    return this.#largestShare(part, payers, (name, mostMs) => {
      const post = (size: number): Promise<number> => this.#post(name, item, size, Math.min(lifetimeMs, mostMs));
      const posting = post(bytes);
      const again = async (): Promise<void> => postUntilRight(await measure(), post, measure);
      posting.catch(() => after(POST_AGAIN_MS, () => insist(again, this.#context.report)));
      return ifAvailable(posting, 0);
    });
  }

  /** Gives back all but `bytes`. It is for a job, and rejects if the store fails, or its payers would go on paying for nothing. */
  async giveBack(part: Part, payers: Payers | string, item: string, bytes = 0, lifetimeMs = 0): Promise<void> {
    const owner = typeof payers === "string" ? await this.ownerFor(payers, true) : payers;
    await this.#largestShare(part, owner, (name) =>
      this.#post(name, item, bytes, lifetimeMs).catch((error: unknown) =>
        error instanceof StoreFull ? this.#post(name, item, 0, 0) : Promise.reject(error),
      ),
    );
  }

  /**
   * Counts an item that has just been stored with `bytes`, or with null may have been. It is measured again afterwards, as another process may have
   * changed it and posted first. What the store fails is tried again, and holds nobody up.
   */
  async count(
    part: Part,
    playerId: string,
    item: string,
    lifetimeMs: number,
    bytes: number | null,
    measure: () => Promise<number>,
  ): Promise<void> {
    const { settings, report } = this.#context;
    const settle = async (): Promise<void> => {
      const owner = await this.ownerFor(playerId, true);
      const post = (size: number): Promise<number> =>
        this.#largestShare(part, owner, (name, mostMs) => this.#post(name, item, size, Math.min(lifetimeMs, mostMs)));
      await postUntilRight(bytes ?? (await measure()), post, measure);
    };
    if (settings.rateLimits) await ifAvailable(insist(settle, report), undefined);
  }

  /** Changes a player's record, and counts its size. `change` is told whether it may grow. */
  async updateRecord<Value>(
    documents: Documents<Value>,
    playerId: string,
    change: (value: Value | null, mayGrow: boolean) => Value | null,
  ): Promise<Value | null> {
    const mayGrow = (await this.used("records", playerId)) < 1;

    const lifetimeMs = this.#context.settings.playerDays * DAY_MS;
    const bytesOf = (stored: Value | null): number => (stored === null ? 0 : sizeOf(stored));
    const measure = (): Promise<number> => documents.get(playerId).then(bytesOf);
    const count = (bytes: number | null): Promise<void> =>
      this.count("records", playerId, `${documents.kind} ${playerId}`, lifetimeMs, bytes, measure);
    const value = await documents
      .update(playerId, (stored) => change(stored, mayGrow))
      .catch((error: unknown) => (void count(null), Promise.reject(error)));
    await count(bytesOf(value));
    return value;
  }

  /**
   * Takes one place for a player's address in a list, count or queue that everyone shares. False, with none taken, if
   * the address has its `most` there already. Safe to repeat.
   */
  async takePlace(what: string, playerId: string, item: string, most: number, lifetimeMs: number): Promise<boolean> {
    if ((await this.#setPlace(what, playerId, item, lifetimeMs)) <= most) return true;
    await this.leavePlace(what, playerId, item);
    return false;
  }

  async leavePlace(what: string, playerId: string, item: string): Promise<void> {
    await this.#setPlace(what, playerId, item, 0);
  }

  /** Gives how many places the address then has. */
  async #setPlace(what: string, playerId: string, item: string, lifetimeMs: number): Promise<number> {
    const id = shortHash(`${what} ${item}`, 16);
    const address =
      (await ifAvailable(this.#places.get(id), null))?.address ?? (await this.ownerFor(playerId))?.address;
    if (address === undefined) return 0;
    const keptMs = Math.min(lifetimeMs, LONGEST_FOR_AN_ADDRESS_MS);
    const places = await ifAvailable(this.#post(`places:${shortHash(what, 10)}:${address}`, item, 1, keptMs), 0);
    await ifAvailable<unknown>(
      this.#places.update(id, () => (keptMs > 0 ? { address, keptMs } : null)),
      null,
    );
    return places;
  }

  #post(name: string, item: string, amount: number, lifetimeMs: number): Promise<number> {
    const { ledgers, now } = this.#context.store;
    const counted = lifetimeMs > 0 ? Math.ceil(amount) : 0;
    return ledgers.post(name, shortHash(item, 10), counted, Math.ceil(now() + lifetimeMs));
  }

  async #largestShare(
    part: Part,
    who: Payers | string,
    total: (name: string, longestMs: number) => Promise<number>,
  ): Promise<number> {
    const { settings, space } = this.#context;
    const payers = typeof who === "string" ? await this.ownerFor(who) : who;
    if (!settings.rateLimits || !payers) return 0;
    const shareOf = async (kind: "player" | "address", id?: string): Promise<number> =>
      id === undefined
        ? 0
        : (await total(`${part}:${kind}:${id}`, kind === "address" ? LONGEST_FOR_AN_ADDRESS_MS : Infinity)) /
          (space.sizes[kind] * PARTS[part]);
    return Math.max(...(await Promise.all([shareOf("player", payers.playerId), shareOf("address", payers.address)])));
  }
}

/** It measures again after each posting, as the item may have changed or gone meanwhile. */
async function postUntilRight(
  size: number | null,
  post: (size: number) => Promise<unknown>,
  measure: Measure,
): Promise<void> {
  if (size === null) return;
  for (let posted; posted !== size; [posted, size] = [size, (await measure()) ?? 0]) await post(size);
}

export function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
