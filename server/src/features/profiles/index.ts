import { z } from "zod";
import { defineFeature } from "#server/core/feature.js";
import { paging, onPlayer, reasonOf } from "#server/core/routes.js";
import { inForce, PLAYER_NOT_FOUND } from "#server/core/players/players.js";
import { isPlayerId } from "#server/core/players/host-users.js";
import { Ratings } from "./ratings.js";
import { History } from "./history.js";
import { giveBack, takeBackRatings } from "./take-back-ratings.js";
import { shownRating, skillOf } from "./skill.js";

const flag = z.stringbool("must be true or false").default(false);

/** What finished matches leave: ratings, leaderboards and each player's history. */
export const profiles = defineFeature("profiles", ({ store, games, players, budgets, rooms, ports, now }) => {
  const ratings = new Ratings(store, players);
  const history = new History(players, ratings, budgets);
  const books = { players, ratings, history, ports };
  const gameIds = games.map(({ id }) => id);
  const leaderboardQuery = paging
    .extend({ game: z.enum(gameIds).default(gameIds[0] as string), established: flag, provisional: flag })
    .refine((query) => !(query.established && query.provisional), "established and provisional exclude each other");

  /** Someone who is banned or erased is on no leaderboard. Gives the time at which their ban ends. */
  async function place(playerId: string): Promise<number | null> {
    const player = await players.get(playerId);
    await Promise.all(
      [...new Set([...gameIds, ...Object.keys(player?.skills ?? {})])].map((game) =>
        ratings.leaderboards.place(game, playerId),
      ),
    );
    return inForce(player?.sanctions?.ban, now())?.until ?? null;
  }

  return {
    routes: {
      "GET /leaderboard"({ query }) {
        const { game, cursor = 0, limit, established, provisional } = query(leaderboardQuery);
        const board = established ? "settled" : provisional ? "provisional" : "all";
        return ratings.leaderboards.page(game, board, Math.min(cursor, 2 ** 30), limit);
      },
      "GET /players/:id": async ({ id, player }) =>
        (isPlayerId(id) && (await history.profile(id, (await player()) === id))) || PLAYER_NOT_FOUND,
      "POST /admin/players/:id/take-back-ratings": onPlayer(
        ports,
        "take back ratings",
        "moderator",
        async (playerId, request) => {
          const reason = reasonOf(request);
          if (!(await players.get(playerId)) && !(await players.erased.has(playerId))) return PLAYER_NOT_FOUND;
          const refunds = await takeBackRatings(playerId, books);
          const text = "A moderator took back your ratings, and gave back what others had lost to you.";
          await ports.leaveNote([playerId], "ratings", { text, reason });
          return { ok: true, refunds, detail: `Refunds: ${refunds}` };
        },
      ),
    },
    on: {
      async matchEnded(roomId) {
        const room = await rooms.get(roomId).finished();
        if (!room) return;
        await history.record(roomId, room.record.state, room.at);
        if (room.record.state.rated) await giveBack(roomId, await ratings.cheatedIn(roomId, room.at), books);
      },
      roomRemoved: (roomId) => ratings.drop(roomId),
      banChanged: place,
      erased: place,
    },
    downloads: {
      // The stored history may name others who have been erased.
      history: (playerId) => history.matchesOf(playerId),
      ratings: (playerId) => players.get(playerId).then((player) => player && ratings.of(playerId, player)),
    },
    offers: { ratingOf: (player, game) => shownRating(skillOf(player, game)) },
  };
});
