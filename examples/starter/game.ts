import { defineGame, z } from "duskhall/game";

/** Two players bid in secret for one prize after another. Each card can be bid once, and the higher card wins. */
export default defineGame({
  id: "bids",
  title: "Sealed Bids",
  options: z.object({ cards: z.int().min(2).max(9).default(5) }),
  seats: { player: 2 },

  setup({ seats, options, random }) {
    const cards = Array.from({ length: options.cards }, (_, index) => index + 1);
    const players = seats.map(({ seatId, name }) => ({ seatId, name, hand: [...cards], bid: 0, score: 0 }));
    return { round: 0, prizes: random.shuffle(cards), players };
  },

  turn: ({ round, players }) => ({
    number: round,
    seatIds: players.filter(({ bid }) => bid === 0).map(({ seatId }) => seatId),
  }),

  actions: {
    bid: {
      payload: z.object({ card: z.int() }),
      run(state, { card }, ctx) {
        const me = state.players.find(({ seatId }) => seatId === ctx.seatId)!;
        if (!me.hand.includes(card)) ctx.refuse("NO_SUCH_CARD", "You do not hold that card.");
        me.hand = me.hand.filter((held) => held !== card);
        me.bid = card;
        if (state.players.some(({ bid }) => bid === 0)) return;

        const other = state.players.find((player) => player !== me)!;
        if (me.bid !== other.bid) (me.bid > other.bid ? me : other).score += state.prizes[state.round]!;
        ctx.emit({ type: "shown", message: `${me.name} bid ${me.bid}, and ${other.name} bid ${other.bid}.` });
        me.bid = other.bid = 0;
        if (++state.round < state.prizes.length) return;

        const winners = me.score === other.score ? [] : [me.score > other.score ? me.seatId : other.seatId];
        ctx.end({ winners, reason: "points" });
      },
    },
  },

  board: ({ round, prizes, players }) => ({
    prize: prizes[round] ?? null,
    scores: Object.fromEntries(players.map(({ seatId, score }) => [seatId, score])),
  }),

  view: ({ players }, seatId) => ({ hand: players.find((player) => player.seatId === seatId)!.hand }),

  legalActions: ({ players }, seatId) =>
    players.find((player) => player.seatId === seatId)!.hand.map((card) => ({ event: "bid", payload: { card } })),
});
