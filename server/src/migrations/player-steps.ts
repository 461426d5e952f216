import { indexSeats } from "#server/my-rooms/index-seats.js";
import { type ReviewContext, reviewRatings } from "#server/profiles/review-ratings.js";
import type { TurnNotices } from "#server/push/turn-notices.js";
import type { Step } from "./steps.js";

/** What players have now and lacked in format 1. As with `STEPS`, never rename one. */
export function playerSteps(
  games: readonly { id: string }[],
  context: ReviewContext & { turnNotices: TurnNotices },
): Record<string, Step> {
  const reviews = games.map(({ id }): [string, Step] => [`review the ${id} ratings`, () => reviewRatings(id, context)]);
  return {
    "index the seats": indexSeats,
    "make the push keys": async () => void (await context.turnNotices.sender.keys()),
    ...Object.fromEntries(reviews),
  };
}
