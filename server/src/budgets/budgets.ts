import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { shortHash } from "#server/hashes.js";
import type { Owner } from "#server/rooms/stored-room.js";
import { DAY_MS, type Settings } from "#server/settings.js";
import { Documents } from "#server/store/documents.js";
import { ifAvailable } from "#server/store/if-available.js";
import type { Store, Usage } from "#server/store/store.js";
import { Ledgers, type Posting, added } from "./ledgers.js";
import { FULLNESS, PARTS, type Part, type Sizes, sizesFor, storeSize } from "./sizes.js";

/** A guest's record, with the keys of their latest commands and what the limits keep about them. */
const GUEST_BYTES = 2048;
const ARRIVALS_KEPT = 50_000;

const NO_HEAD_ROOM = refuse(
  "SERVER_FULL",
  "This server's store is nearly full, so it takes nothing new. Try again later.",
);
const STORE_FULL = refuse("UNAVAILABLE", "The server's store is full.");
const TOO_MANY_GUESTS = refuse("SERVER_FULL", "This server has no more space for new guests from your address.");

/** Either of them, or both. */
type Payers = Partial<Owner>;

/** What players and addresses may keep in the store, and the head-room that is left for running matches. */
export class Budgets {
  readonly #store: Store;
  readonly #settings: Settings;
  readonly #ledgers: Ledgers;
  /** By player: the address that they last came from. */
  readonly #addresses: Documents<{ address: string; at: number }>;
  /** The same for those who came to this process lately, so that a slow store lets no room escape its address. */
  readonly #arrivals = new Map<string, string>();
  #lastUsage: Usage = { bytes: 0, limit: null };

  constructor(store: Store, settings: Settings) {
    this.#store = store;
    this.#settings = settings;
    this.#ledgers = new Ledgers(store);
    this.#addresses = new Documents(store.records, "address", () => settings.guestDays * DAY_MS);
  }

  async sizes(): Promise<Sizes> {
    return sizesFor(await this.#usage(), this.#settings);
  }

  /** The share of the store that is in use. 0 if it has no limit. */
  async fullness(): Promise<number> {
    const usage = await this.#usage();
    return usage.bytes / storeSize(usage, this.#settings);
  }

  /** This holds even with `RATE_LIMITS=off`. */
  async refuseIfCrowded(): Promise<Refusal | null> {
    return (await this.fullness()) >= FULLNESS.crowded ? NO_HEAD_ROOM : null;
  }

  async readiness(): Promise<Outcome> {
    return (await this.fullness()) >= FULLNESS.full ? STORE_FULL : { ok: true };
  }

  /** Counts a guest who is about to be made against their address. */
  async admitGuest(address: string): Promise<Refusal | null> {
    const payers = { address: addressKey(address) };
    const refusal =
      (await this.refuseIfCrowded()) ?? ((await this.used("guests", payers)) >= 1 ? TOO_MANY_GUESTS : null);
    if (!refusal) await this.post("guests", payers, added(GUEST_BYTES, this.#settings.guestDays * DAY_MS));
    return refusal;
  }

  /** From now on, what this player stores counts against this address too. */
  async arrived(playerId: string, from: string): Promise<void> {
    if (!this.#settings.rateLimits) return;
    const [address, at] = [addressKey(from), this.#store.now()];
    this.#arrivals.delete(playerId);
    this.#arrivals.set(playerId, address);
    if (this.#arrivals.size > ARRIVALS_KEPT) this.#arrivals.delete(this.#arrivals.keys().next().value as string);
    const renewBefore = at - (this.#settings.guestDays * DAY_MS) / 2;
    const noted = this.#addresses.update(playerId, (known) =>
      known?.address === address && known.at > renewBefore ? known : { address, at },
    );
    await ifAvailable<unknown>(noted, null);
  }

  /** The `addressKey` of where a player last came from. None is noted while budgets are lifted. */
  async addressOf(playerId: string): Promise<string | undefined> {
    return (await this.#addresses.get(playerId))?.address;
  }

  /** Undefined while budgets are lifted. */
  async ownerFor(playerId: string): Promise<Owner | undefined> {
    if (!this.#settings.rateLimits) return undefined;
    const address = this.#arrivals.get(playerId) ?? (await ifAvailable(this.addressOf(playerId), undefined));
    return { playerId, address };
  }

  /** The larger share that the player or the address has used of this part of their budget. 1 is all of it. */
  used(part: Part, payers: Payers | undefined): Promise<number> {
    return this.#largestShare(part, payers, (id) => this.#ledgers.total(id));
  }

  /** Enters a change for the player and the address, and gives what is `used` then. */
  post(part: Part, payers: Payers | undefined, posting: Posting): Promise<number> {
    return this.#largestShare(part, payers, (id) => this.#ledgers.post(id, posting));
  }

  /** A store that was too busy to say has not become empty, or larger. */
  async #usage(): Promise<Usage> {
    const usage = await this.#store.usage();
    return usage.bytes === 0 ? this.#lastUsage : (this.#lastUsage = usage);
  }

  async #largestShare(part: Part, payers: Payers | undefined, total: (id: string) => Promise<number>): Promise<number> {
    if (!this.#settings.rateLimits || !payers) return 0;
    const sizes = await this.sizes();
    const shareOf = async (kind: "player" | "address", id?: string): Promise<number> =>
      id === undefined ? 0 : (await ifAvailable(total(`${part}:${kind}:${id}`), 0)) / (sizes[kind] * PARTS[part]);
    return Math.max(...(await Promise.all([shareOf("player", payers.playerId), shareOf("address", payers.address)])));
  }
}

/** What stands for an address in the store. */
export function addressKey(address: string): string {
  return shortHash(address, 12);
}
