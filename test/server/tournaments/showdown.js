import { defineGame, z } from "duskhall/game";

/** As short as a game can be: both show a card at once, and the higher wins. */
export default defineGame({
  id: "showdown",
  title: "Showdown",
  options: z.object({ isBroken: z.boolean().default(false) }),
  seats: { red: 1, blue: 1 },
  setup({ options }) {
    if (options.isBroken) throw new Error("This game cannot start.");
    return { cards: {} };
  },
  turn: ({ cards }) => ({ number: 0, seatIds: ["red1", "blue1"].filter((seatId) => !(seatId in cards)) }),
  actions: {
    show: {
      payload: z.object({ card: z.int() }),
      run({ cards }, { card }, ctx) {
        cards[ctx.seatId] = card;
        const { red1, blue1 } = cards;
        if (red1 === undefined || blue1 === undefined) return;
        ctx.end({ winners: red1 === blue1 ? [] : [red1 > blue1 ? "red1" : "blue1"], reason: "shown" });
      },
    },
  },
  legalActions: () => [1, 2, 3, 4].map((card) => ({ event: "show", payload: { card } })),
  board: ({ cards }) => ({ shown: Object.keys(cards) }),
});
