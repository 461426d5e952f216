import { rate, rating } from "openskill";
import type { LeaderboardRow } from "#shared/engine/protocol/messages.js";
import { type MatchResult, type RoomState, type Seat, outcomeOf } from "#shared/engine/protocol/state.js";
import { Documents } from "#server/store/documents.js";
import type { Rankings, Store } from "#server/store/store.js";
import type { Player, Players, Skill } from "./players.js";

const NEWCOMER: Skill = { ...rating(), games: 0 };
const NEWCOMER_RATING = 1500;
const POINTS_PER_MU = 40;
const RATED_ROOMS_KEPT = 100;
const VERDICT_LIFETIME_MS = 7 * 86_400_000;

/** What a match does to a skill. As a change, it adds up rightly with another match that ended meanwhile. */
interface Adjustment {
  mu: number;
  sigmaFactor: number;
}

export function skillOf(player: Player | null, game: string): Skill {
  return player?.skills[game] ?? NEWCOMER;
}

export function shownRating({ mu }: Skill): number {
  return Math.round(NEWCOMER_RATING + (mu - NEWCOMER.mu) * POINTS_PER_MU);
}

export class Ratings {
  readonly #players: Players;
  readonly #rankings: Rankings;
  readonly #verdicts: Documents<Record<string, Adjustment>>;

  constructor(store: Store, players: Players) {
    this.#players = players;
    this.#rankings = store.rankings;
    this.#verdicts = new Documents(store.records, "verdict", () => VERDICT_LIFETIME_MS);
  }

  /**
   * Rates a finished match, once however often it is called: the adjustments are fixed before any is made, and each
   * is made in the same write that notes it. Gives each player's change in rating.
   */
  async rate(roomId: string, state: RoomState): Promise<Record<string, number>> {
    const { game } = state;
    const verdict =
      (await this.#verdicts.get(roomId)) ?? (await this.#verdicts.setOnce(roomId, await this.#judge(state)));
    const changes: Record<string, number> = {};
    for (const [playerId, adjustment] of Object.entries(verdict)) {
      await this.#players.change(playerId, (player) => {
        if (player.ratedRooms.includes(roomId)) return player;
        const { mu, sigma, games } = skillOf(player, game);
        const skill = { mu: mu + adjustment.mu, sigma: sigma * adjustment.sigmaFactor, games: games + 1 };
        const ratedRooms = [...player.ratedRooms, roomId].slice(-RATED_ROOMS_KEPT);
        return { ...player, isRegular: true, skills: { ...player.skills, [game]: skill }, ratedRooms };
      });
      await this.#rank(game, playerId);
      changes[playerId] = Math.round(adjustment.mu * POINTS_PER_MU);
    }
    return changes;
  }

  async leaderboard(
    game: string,
    offset: number,
    limit: number,
  ): Promise<{ players: LeaderboardRow[]; next: string | null }> {
    const playerIds = await this.#rankings.page(game, offset, limit + 1);
    const hasMore = playerIds.splice(limit).length > 0;
    const rows = await Promise.all(playerIds.map((playerId) => this.#row(game, playerId)));
    const players = rows.filter((row) => row !== null);
    return { players, next: hasMore ? String(offset + players.length) : null };
  }

  drop(roomId: string): Promise<void> {
    return this.#verdicts.remove(roomId);
  }

  async #judge({ game, seats, result }: RoomState): Promise<Record<string, Adjustment>> {
    const sitting: Seat[] = Object.values(seats);
    const before = await Promise.all(
      sitting.map(async ({ playerId }) => skillOf(await this.#players.get(playerId), game)),
    );
    const rank = Object.keys(seats).map((seatId) => (outcomeOf(result as MatchResult, seatId) === "loss" ? 2 : 1));
    const after = rate(
      before.map(({ mu, sigma }) => [{ mu, sigma }]),
      { rank },
    );
    return Object.fromEntries(
      sitting.map(({ playerId }, index) => {
        const [old, next] = [before[index], after[index]?.[0]] as [Skill, Skill];
        return [playerId, { mu: next.mu - old.mu, sigmaFactor: next.sigma / old.sigma }];
      }),
    );
  }

  /** Looks again after writing, in case a match that ended at the same moment wrote first. */
  async #rank(game: string, playerId: string): Promise<void> {
    let written: number | null | undefined;
    for (;;) {
      const score = (await this.#players.get(playerId))?.skills[game]?.mu ?? null;
      if (score === written) return;
      await this.#rankings.set(game, playerId, score);
      written = score;
    }
  }

  async #row(game: string, playerId: string): Promise<LeaderboardRow | null> {
    const player = await this.#players.get(playerId);
    const skill = player?.skills[game];
    if (player && skill) return { playerId, name: player.name, rating: shownRating(skill), games: skill.games };
    await this.#rankings.set(game, playerId, null);
    return null;
  }
}
