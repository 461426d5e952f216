import { defineGame, z } from "duskhall/game";

/** A daily that is over in two moves. */
export default defineGame({
  id: "solo",
  title: "Solo",
  seats: { player: 1 },
  daily: {
    title: "The daily solo",
    side: "player",
    options: {},
    score: ({ moves, total }) => (moves === 2 && total > 2 ? total : null),
    summary: () => "Done",
  },
  loadout: { name: "deck", plural: "decks", schema: z.object({ dragons: z.int().max(3).default(1) }) },
  setup: () => ({ moves: 0, total: 0 }),
  turn: ({ moves }) => ({ number: moves, seatIds: ["player1"] }),
  actions: {
    add: {
      payload: z.object({ count: z.int() }),
      run(state, { count }, ctx) {
        state.total += count;
        if (++state.moves === 2) ctx.end({ winners: ["player1"], reason: "done" });
      },
    },
  },
  board: (state) => state,
  legalActions: () => [1, 2, 3].map((count) => ({ event: "add", payload: { count } })),
});
