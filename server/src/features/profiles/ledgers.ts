import type { PlayerRating } from "#shared/engine/protocol/players.js";
import type { Players } from "#server/core/players/players.js";
import { Documents } from "#server/platform/store/documents.js";
import { DAY_MS } from "#server/platform/clock.js";
import type { Store } from "#server/platform/store/store.js";

const ENTRIES_KEPT = 100;
/** A cheat who deletes their account does not take with them the means to give back what others lost. */
const KEPT_AFTER_ERASURE_MS = 90 * DAY_MS;

/** All that it takes to undo a match: its points are taken off, and `sigma` is divided by its factor. */
export interface LedgerEntry {
  roomId: string;
  game: string;
  at: number;
  points: number;
  sigmaFactor: number;
  opponents: string[];
  /** Whether it counted towards being settled. */
  isProof: boolean;
}

type Ledger = { entries: LedgerEntry[]; keptUntil?: number; takenBackAt?: number };

/** What each of a player's latest rated matches did to their rating. Unrated matches never push one out. */
export class RatingLedgers {
  readonly #ledgers: Documents<Ledger>;
  readonly #now: () => number;

  constructor({ records, now }: Store, players: Players) {
    const ledgers = new Documents<Ledger>(records, "ledger", ({ keptUntil }) =>
      keptUntil === undefined ? players.lifetimeMs : Math.max(1, keptUntil - now()),
    );
    this.#ledgers = ledgers;
    this.#now = now;
    players.downloads.set("ledger", (playerId) => ledgers.get(playerId));
    players.onVisit((playerId) => ledgers.update(playerId, (ledger) => ledger && { ...ledger, keptUntil: undefined }));
    players.onErased("ledger", async (playerId) => {
      await ledgers.update(playerId, (ledger) => ledger && { keptUntil: now() + KEPT_AFTER_ERASURE_MS, ...ledger });
    });
  }

  /** Oldest first. */
  async of(playerId: string): Promise<LedgerEntry[]> {
    return (await this.#ledgers.get(playerId))?.entries ?? [];
  }

  /** Notes that a moderator takes back every match that this player has finished so far. Gives the time. */
  async noteCheat(playerId: string): Promise<number> {
    const takenBackAt = this.#now();
    const blank = { entries: [], keptUntil: takenBackAt + KEPT_AFTER_ERASURE_MS };
    await this.#ledgers.update(playerId, (ledger) => ({ ...(ledger ?? blank), takenBackAt }));
    return takenBackAt;
  }

  async hasCheated(playerId: string, matchEndedAt: number): Promise<boolean> {
    return matchEndedAt <= ((await this.#ledgers.get(playerId))?.takenBackAt ?? -Infinity);
  }

  async remove(playerId: string, roomIds: string[]): Promise<void> {
    await this.#ledgers.update(
      playerId,
      (ledger) => ledger && { ...ledger, entries: ledger.entries.filter(({ roomId }) => !roomIds.includes(roomId)) },
    );
  }

  /** Safe to repeat. */
  async add(playerId: string, entry: LedgerEntry): Promise<void> {
    await this.#ledgers.update(playerId, (ledger) => {
      const kept = ledger?.entries ?? [];
      if (kept.some(({ roomId }) => roomId === entry.roomId)) return ledger;
      return { ...ledger, entries: [...kept, entry].sort((one, other) => one.at - other.at).slice(-ENTRIES_KEPT) };
    });
  }
}

/** Works back from today's rating, as the earliest matches may have been dropped. */
export function historyOf(entries: LedgerEntry[], ratingNow: number): PlayerRating["history"] {
  let rating = entries.reduce((before, { points }) => before - points, ratingNow);
  return entries.map(({ at, points }) => ({ at, change: points, rating: (rating += points) }));
}
