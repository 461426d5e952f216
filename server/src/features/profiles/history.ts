import { markOf, asErased } from "#shared/engine/protocol/accounts.js";
import type { PastMatch, PlayerProfile } from "#shared/engine/protocol/messages.js";
import { type MatchResult, type RoomState, outcomeOf } from "#shared/engine/protocol/state.js";
import { haltSentence } from "#shared/engine/room/result-words.js";
import { type Players, shownAs } from "#server/core/players/players.js";
import type { Documents } from "#server/platform/store/documents.js";
import type { Budgets } from "#server/core/budgets/budgets.js";
import { type Ratings, isTakenBack } from "./ratings.js";

const MATCHES_KEPT = 100;
const KEPT_OVER_BUDGET = 3;

type KeptMatch = PastMatch & { isPrivate: boolean };

/** Each player's finished matches. */
export class History {
  readonly #players: Players;
  readonly #ratings: Ratings;
  readonly #budgets: Budgets;
  readonly #histories: Documents<{ matches: KeptMatch[] }>;

  constructor(players: Players, ratings: Ratings, budgets: Budgets) {
    this.#budgets = budgets;
    this.#players = players;
    this.#ratings = ratings;
    this.#histories = players.recordsOfKind("history");
  }

  /**
   * Rates the match if it is a rated one, and enters it for each person who played. One that was called off or
   * stopped by the server counts for nothing. Safe to repeat.
   */
  async record(roomId: string, state: RoomState, endedAt: number): Promise<void> {
    const result = state.result as MatchResult;
    if (haltSentence(result) && result.reason !== "abandoned") return;
    const changes = state.rated ? await this.#ratings.rate(roomId, state, endedAt) : {};
    const seats = Object.values(state.seats).map(({ playerId, name, side, bot, ...seat }) => ({
      playerId,
      name,
      side,
      bot,
      ...markOf(seat),
    }));
    const people = Object.entries(state.seats).filter(([, { bot }]) => !bot);
    await Promise.all(
      people.map(async ([seatId, { playerId, side }]) => {
        const match = {
          roomId,
          game: state.game,
          endedAt,
          side,
          outcome: outcomeOf(result, seatId),
          result,
          others: seats.filter((other) => other.playerId !== playerId),
          ratingChange: changes[playerId] ?? null,
          ...(state.daily && { daily: state.daily.day }),
          isPrivate: state.options.private,
        };
        if (await this.#players.erased.has(playerId)) return;
        await this.#players.makeRegular(playerId);
        await this.#budgets.updateRecord(this.#histories, playerId, (history, mayGrow) => {
          if (history?.matches.some((other) => other.roomId === roomId)) return history;
          const matches = [match, ...(history?.matches ?? [])].sort((one, other) => other.endedAt - one.endedAt);
          const kept = mayGrow ? MATCHES_KEPT : Math.max(KEPT_OVER_BUDGET, matches.length - 1);
          return { matches: matches.slice(0, kept) };
        });
        // A moderator who was quicker found no entry to change.
        if (state.rated && isTakenBack(await this.#players.get(playerId), match))
          await this.dropRatingChanges(playerId, (other) => other.roomId === roomId);
      }),
    );
  }

  /** Newest first, and with no erased player's name. */
  async matchesOf(playerId: string): Promise<KeptMatch[]> {
    const matches = (await this.#histories.get(playerId))?.matches ?? [];
    const erased = await this.#players.erased.among(matches.flatMap(({ others }) => others));
    const shown = (other: PastMatch["others"][number]): typeof other =>
      erased.has(other.playerId) ? asErased(other) : other;
    return matches.map((match) => ({ ...match, others: match.others.map(shown) }));
  }

  /** For matches whose points have been taken back. */
  async dropRatingChanges(playerId: string, isMeant: (match: PastMatch) => boolean): Promise<void> {
    await this.#budgets.updateRecord(this.#histories, playerId, (history) => {
      const matches = history?.matches.map((match) => (isMeant(match) ? { ...match, ratingChange: null } : match));
      return matches ? { matches } : history;
    });
  }

  /** A private room's id is the way into it, so only the player is shown those. */
  async profile(playerId: string, isOwn: boolean): Promise<PlayerProfile | null> {
    // In this order, as a match is rated before it is entered: no change is shown that the rating lacks.
    const matches = await this.matchesOf(playerId);
    const player = await this.#players.get(playerId);
    if (!player) return null;
    return {
      ...shownAs(playerId, player),
      ratings: await this.#ratings.of(playerId, player),
      matches: matches.filter(({ isPrivate }) => isOwn || !isPrivate).map(({ isPrivate: _, ...match }) => match),
    };
  }
}
