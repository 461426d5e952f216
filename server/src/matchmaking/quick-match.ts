import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { shownRating, skillOf } from "#server/players/ratings.js";
import type { Viewer } from "#server/rooms/viewer.js";
import { Queue, type QueueContext } from "./queue/queue.js";

/** Decides who may search for what, and where in the queue they stand. */
export class QuickMatch {
  readonly queue: Queue;
  readonly #context: QueueContext;

  constructor(context: QueueContext) {
    this.#context = context;
    this.queue = new Queue(context);
  }

  async enter(viewer: Viewer, game: string, side: string | undefined, key: string | null): Promise<Outcome> {
    const { rooms, players, store } = this.#context;
    const found = rooms.game(game);
    if (!found.ok) return found;
    const sides = found.game.quickMatch?.sides;
    if (!sides) return refuse("INVALID", `game: ${game} has no quick match`);
    if (side !== undefined && !sides.includes(side))
      return refuse("INVALID", `as: must be ${[...new Set(sides)].join(" or ")}`);

    let outcome: Outcome = { ok: true };
    await this.queue.enter(viewer, async () => {
      const player = await players.get(viewer.playerId);
      if (!player || (key !== null && player.commandKeys.includes(key))) return null;
      outcome = (await rooms.refuseAnother()) ?? outcome;
      if (!outcome.ok) return null;
      const now = store.now();
      const rating = shownRating(skillOf(player, game));
      const commandKeys = key === null ? [] : [key];
      return { name: player.name, game, side: side ?? null, rating, since: now, place: now, askedAt: now, commandKeys };
    });
    return outcome;
  }
}
