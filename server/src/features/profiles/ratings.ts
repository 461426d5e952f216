import type { PlayerRating } from "#shared/engine/protocol/players.js";
import type { MatchResult, RoomState } from "#shared/engine/protocol/state.js";
import type { Player, Players } from "#server/core/players/players.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Store } from "#server/platform/store/store.js";
import { evenWhenFull } from "#server/platform/store/trouble.js";
import { DAY_MS } from "#server/platform/clock.js";
import { type Adjustment, judge } from "./judge.js";
import { Leaderboards } from "./leaderboards.js";
import { RatingLedgers, historyOf } from "./ledgers.js";
import { NO_EVIDENCE, POINTS_PER_MU, isProvisional, shownRating, skillOf, stillNeeded, withMeeting } from "./skill.js";

const RATED_ROOMS_KEPT = 100;
const VERDICT_LIFETIME_MS = 7 * DAY_MS;
/** A backup that is being made may have the room, and a rating that has changed. */
const KEPT_AFTER_ROOM_MS = 3_600_000;

type EndedMatch = { roomId: string; game: string; endedAt: number };

/** In a player's `commandKeys` once their loss in this room has been given back. */
export function refundKey(roomId: string): string {
  return `refund ${roomId}`;
}

/** For a match that has been rated: whether a moderator has undone that for this player. */
export function isTakenBack(player: Player | null, match: EndedMatch): boolean {
  if (player === null) return false;
  return (
    !player.skills[match.game] ||
    endedBeforeTakeBack(player, match) ||
    player.commandKeys.includes(refundKey(match.roomId))
  );
}

function endedBeforeTakeBack({ takenBackAt = -Infinity }: Player, { endedAt }: EndedMatch): boolean {
  return endedAt <= takenBackAt;
}

/** Turns rated matches into ratings, and keeps the leaderboards and the ledgers in step with them. */
export class Ratings {
  readonly leaderboards: Leaderboards;
  readonly ledgers: RatingLedgers;
  readonly #players: Players;
  readonly #verdicts: Documents<Record<string, Adjustment>>;
  /** The same records, for once their rooms have gone. */
  readonly #expiring: Documents<Record<string, Adjustment>>;

  constructor(store: Store, players: Players) {
    this.leaderboards = new Leaderboards(store.rankings, players);
    this.ledgers = new RatingLedgers(store, players);
    this.#players = players;
    this.#verdicts = new Documents(store.records, "verdict", () => VERDICT_LIFETIME_MS);
    this.#expiring = new Documents(evenWhenFull(store.records), "verdict", () => KEPT_AFTER_ROOM_MS);
  }

  /**
   * Rates a finished match, once however often it is called: the adjustments are fixed before any is made, and each
   * is made in the same write that notes it. Gives each player's change in rating.
   */
  async rate(roomId: string, state: RoomState, at: number): Promise<Record<string, number>> {
    const { game } = state;
    const match = { roomId, game, endedAt: at };
    const verdict =
      (await this.#verdicts.get(roomId)) ?? (await this.#verdicts.setOnce(roomId, await this.#judge(state)));
    const changes: [playerId: string, points: number][] = [];
    for (const [playerId, adjustment] of Object.entries(verdict)) {
      const { mu, sigmaFactor, opponents, proven } = adjustment;
      const points = Math.round(mu * POINTS_PER_MU);
      const rated = await this.#players.change(playerId, (player) => adjusted(player, match, adjustment));
      // A moderator may have taken it back since an earlier try.
      if (isTakenBack(rated, match)) continue;
      changes.push([playerId, points]);
      const entry = { roomId, game, at, points, sigmaFactor, opponents, isProof: proven.length > 0 };
      await Promise.all([this.ledgers.add(playerId, entry), this.leaderboards.place(game, playerId)]);
    }
    return Object.fromEntries(changes);
  }

  /** By game, as a profile shows them. */
  async of(playerId: string, { skills }: Player): Promise<Record<string, PlayerRating>> {
    const ledger = await this.ledgers.of(playerId);
    return Object.fromEntries(
      Object.entries(skills).map(([game, skill]) => {
        const rating = shownRating(skill);
        const entries = ledger.filter((entry) => entry.game === game);
        const status = { provisional: isProvisional(skill), needs: stillNeeded(skill) };
        return [game, { rating, games: skill.games, ...status, history: historyOf(entries, rating) }];
      }),
    );
  }

  /** Of a match that has been rated: those who played against someone whose ratings have been taken back since its end. */
  async cheatedIn(roomId: string, endedAt: number): Promise<string[]> {
    const verdict = Object.entries((await this.#verdicts.get(roomId)) ?? {});
    const cheats = await Promise.all(verdict.map(([playerId]) => this.ledgers.hasCheated(playerId, endedAt)));
    return [...new Set(verdict.flatMap(([, { opponents }], at) => (cheats[at] ? opponents : [])))];
  }

  async drop(roomId: string): Promise<void> {
    await this.#expiring.update(roomId, (verdict) => verdict && { ...verdict });
  }

  async #judge({ game, seats, result }: RoomState): Promise<Record<string, Adjustment>> {
    const contestants = Object.entries(seats).map(async ([seatId, { playerId, side }]) => {
      return { playerId, seatId, side, skill: skillOf(await this.#players.get(playerId), game) };
    });
    return judge(await Promise.all(contestants), result as MatchResult);
  }
}

function adjusted(player: Player, match: EndedMatch, adjustment: Adjustment): Player {
  const { roomId, game } = match;
  if (player.ratedRooms.includes(roomId) || endedBeforeTakeBack(player, match)) return player;
  const { mu, sigma, games, evidence = NO_EVIDENCE } = skillOf(player, game);
  const skill = {
    mu: mu + adjustment.mu,
    sigma: sigma * adjustment.sigmaFactor,
    games: games + 1,
    evidence: withMeeting(evidence, adjustment),
  };
  const ratedRooms = [...player.ratedRooms, roomId].slice(-RATED_ROOMS_KEPT);
  return { ...player, isRegular: true, skills: { ...player.skills, [game]: skill }, ratedRooms };
}
