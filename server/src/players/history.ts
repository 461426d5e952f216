import type { PastMatch, PlayerProfile } from "#shared/engine/protocol/messages.js";
import { type MatchResult, type RoomState, outcomeOf } from "#shared/engine/protocol/state.js";
import type { Documents } from "#server/store/documents.js";
import type { Players } from "./players.js";
import { type Ratings, shownRating } from "./ratings.js";

const MATCHES_KEPT = 100;

/** Each player's finished matches. */
export class History {
  readonly #players: Players;
  readonly #ratings: Ratings;
  readonly #histories: Documents<{ matches: (PastMatch & { isPrivate: boolean })[] }>;

  constructor(players: Players, ratings: Ratings) {
    this.#players = players;
    this.#ratings = ratings;
    this.#histories = players.recordsOfKind("history");
  }

  /** Rates the match if it is a rated one, and enters it for each person who played. Safe to repeat. */
  async record(roomId: string, state: RoomState, endedAt: number): Promise<void> {
    const changes = state.rated ? await this.#ratings.rate(roomId, state) : {};
    const seats = Object.values(state.seats).map(({ playerId, name, side, bot }) => ({ playerId, name, side, bot }));
    const people = Object.entries(state.seats).filter(([, { bot }]) => !bot);
    await Promise.all(
      people.map(async ([seatId, { playerId, side }]) => {
        const match = {
          roomId,
          game: state.game,
          endedAt,
          side,
          outcome: outcomeOf(state.result as MatchResult, seatId),
          result: state.result as MatchResult,
          others: seats.filter((other) => other.playerId !== playerId),
          ratingChange: changes[playerId] ?? null,
          isPrivate: state.options.private,
        };
        await this.#players.makeRegular(playerId);
        await this.#histories.update(playerId, (history) => {
          if (history?.matches.some((other) => other.roomId === roomId)) return history;
          const matches = [match, ...(history?.matches ?? [])].sort((one, other) => other.endedAt - one.endedAt);
          return { matches: matches.slice(0, MATCHES_KEPT) };
        });
      }),
    );
  }

  /** A private room's id is the way into it, so only the player is shown those. */
  async profile(playerId: string, isOwn: boolean): Promise<PlayerProfile | null> {
    const [player, history] = await Promise.all([this.#players.get(playerId), this.#histories.get(playerId)]);
    if (!player) return null;
    const skills = Object.entries(player.skills);
    return {
      playerId,
      name: player.name,
      ratings: Object.fromEntries(
        skills.map(([game, skill]) => [game, { rating: shownRating(skill), games: skill.games }]),
      ),
      matches: (history?.matches ?? [])
        .filter(({ isPrivate }) => isOwn || !isPrivate)
        .map(({ isPrivate: _, ...match }) => match),
    };
  }
}
