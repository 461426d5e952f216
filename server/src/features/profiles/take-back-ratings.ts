import { type Player, type Players, withCommandKey } from "#server/core/players/players.js";
import type { Ports } from "#server/core/ports.js";
import type { History } from "./history.js";
import type { LedgerEntry } from "./ledgers.js";
import { type Ratings, refundKey } from "./ratings.js";
import { POINTS_PER_MU } from "./skill.js";

/** The key makes it safe to repeat until the entry has left the ledger. */
function refunded(player: Player, { roomId, game, points, sigmaFactor, isProof }: LedgerEntry): Player {
  const commandKeys = withCommandKey(player.commandKeys, refundKey(roomId));
  const before = player.skills[game];
  if (!commandKeys || !before) return player;
  const { mu, sigma, games, evidence } = before;
  const skill = {
    mu: mu - points / POINTS_PER_MU,
    sigma: sigma / sigmaFactor,
    games: games - 1,
    evidence: evidence && { ...evidence, matches: evidence.matches - (isProof ? 1 : 0) },
  };
  return { ...player, commandKeys, skills: { ...player.skills, [game]: skill } };
}

export interface Books {
  players: Players;
  ratings: Ratings;
  history: History;
  ports: Ports;
}

/** Gives these players back what they lost in a match. Safe to repeat and to interrupt. Gives the number of refunds. */
export async function giveBack(
  roomId: string,
  playerIds: string[],
  { players, ratings: { ledgers, leaderboards }, history, ports }: Books,
): Promise<number> {
  let refunds = 0;
  for (const playerId of playerIds) {
    const loss = (await ledgers.of(playerId)).find((entry) => entry.roomId === roomId && entry.points < 0);
    if (!loss) continue;
    await players.change(playerId, (player) => refunded(player, loss));
    await leaderboards.place(loss.game, playerId);
    await history.dropRatingChanges(playerId, (match) => match.roomId === roomId);
    const text = "A moderator gave you back the rating points that you had lost to another player.";
    await ports.leaveNote([playerId], "refund", { text });
    await ledgers.remove(playerId, [roomId]);
    refunds++;
  }
  return refunds;
}

/**
 * Gives back what others lost in a cheat's latest rated matches, and leaves the cheat unrated. Whoever beat them keeps
 * the points. Safe to repeat and to interrupt. Gives the number of refunds.
 */
export async function takeBackRatings(cheatId: string, books: Books): Promise<number> {
  const { players, history } = books;
  const { ledgers, leaderboards } = books.ratings;
  // First, so that a match that is still being rated is given back by whoever rates it.
  const takenBackAt = await ledgers.noteCheat(cheatId);
  let refunds = 0;
  const entries = await ledgers.of(cheatId);
  for (const { roomId, opponents } of entries) refunds += await giveBack(roomId, opponents, books);
  const games = Object.keys((await players.get(cheatId))?.skills ?? {});
  await players.change(cheatId, (player) => ({ ...player, skills: {}, takenBackAt }));
  await Promise.all(games.map((game) => leaderboards.place(game, cheatId)));
  await history.dropRatingChanges(cheatId, () => true);
  await ledgers.remove(
    cheatId,
    entries.map(({ roomId }) => roomId),
  );
  return refunds;
}
