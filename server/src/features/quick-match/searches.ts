import type { Guest } from "#shared/engine/room/record.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Store } from "#server/platform/store/store.js";
import type { Entry } from "./waiting-lists.js";

export const SEARCH_LIFETIME_MS = 600_000;
const MOST_KEYS = 8;

/** What a player asks the queue for. */
export interface SearchRequest {
  game: string;
  /** Null for any. */
  side: string | null;
  rating: number;
  since: number;
  place: number;
  /** When they last asked. */
  askedAt: number;
  /** The commands that asked. They are spent when the search ends. */
  commandKeys: string[];
  /** The lobby in which they wait, having been let down there. */
  letDownIn?: string;
}

/** The room that the matchmaker wants a player for. The decision on that room's key says whether it came about. */
export interface Claim {
  roomId: string;
  at: number;
  /** The whole group, in the order of the game's sides, each with the side that they asked for. */
  group: (Guest & { side: string | null })[];
}

export interface Search extends SearchRequest {
  /** The processes that have a connection waiting. */
  holders: string[];
  claim: Claim | null;
}

/** A search goes with the last process that held it, unless a seat may be waiting. */
function unlessAbandoned(search: Search): Search | null {
  return search.holders.length === 0 && search.claim === null ? null : search;
}

/** One record for each player who searches. Cancelling and claiming both swap it, so only one of them can happen. */
export class Searches {
  readonly #documents: Documents<Search>;

  constructor({ records }: Store) {
    this.#documents = new Documents(records, "search", () => SEARCH_LIFETIME_MS);
  }

  get(playerId: string): Promise<Search | null> {
    return this.#documents.get(playerId);
  }

  /**
   * The latest request replaces an earlier one, and whoever waited on that one waits on. A claimed search keeps its own.
   * Null, with nothing changed, if another search has begun since the one that was `seen`.
   */
  async hold(playerId: string, request: SearchRequest, processId: string, seen?: Search): Promise<Search | null> {
    let isAnother = false;
    const search = await this.#documents.update(playerId, (earlier): Search => {
      isAnother = earlier !== null && earlier.commandKeys[0] !== seen?.commandKeys[0];
      if (earlier && isAnother) return earlier;
      const holders = [...new Set([...(earlier?.holders ?? []), processId])];
      const commandKeys = [...new Set([...(earlier?.commandKeys ?? []), ...request.commandKeys])].slice(-MOST_KEYS);
      if (earlier?.claim) return { ...earlier, holders, commandKeys };
      const kept = earlier?.game === request.game ? earlier : request;
      const [since, place] = [Math.min(kept.since, request.since), Math.min(kept.place, request.place)];
      return { ...request, since, place, holders, commandKeys, claim: null };
    });
    return isAnother ? null : search;
  }

  async renew(playerId: string): Promise<void> {
    await this.#documents.update(playerId, (search) => search && { ...search });
  }

  /** Lets go for one process, or for all. Gives what is left. */
  letGo(playerId: string, processId?: string): Promise<Search | null> {
    return this.#documents.update(playerId, (search) => {
      const holders = search?.holders.filter((holder) => processId !== undefined && holder !== processId) ?? [];
      return search && holders.length < search.holders.length ? unlessAbandoned({ ...search, holders }) : search;
    });
  }

  /** Null if the entry is out of date. */
  async claim({ playerId, game, side, processId }: Entry, claim: Claim): Promise<Search | null> {
    const search = await this.#documents.update(playerId, (stored) =>
      stored?.claim === null && stored.game === game && stored.side === side && stored.holders.includes(processId)
        ? { ...stored, claim }
        : stored,
    );
    return search?.claim?.roomId === claim.roomId ? search : null;
  }

  /** Ends a claimed search, unless another command has asked for it since. */
  async drop(playerId: string, { claim, commandKeys }: Search): Promise<void> {
    await this.#documents.update(playerId, (search) =>
      search?.claim?.roomId === claim?.roomId && search?.commandKeys.at(-1) === commandKeys.at(-1) ? null : search,
    );
  }

  /** Takes back a claim that came to nothing, and with `place` moves the search there. Gives what is left. */
  release(playerId: string, roomId: string, place?: number): Promise<Search | null> {
    return this.#documents.update(playerId, (search) =>
      search?.claim?.roomId === roomId
        ? unlessAbandoned({ ...search, claim: null, place: place ?? search.place })
        : search,
    );
  }

  /** Ends a search that found this room. */
  async finish(playerId: string, roomId: string): Promise<void> {
    await this.#documents.update(playerId, (search) => (search?.claim?.roomId === roomId ? null : search));
  }
}
