import { defineGame, z } from "duskhall/game";

function checkDeploy() {
  if (globalThis.hasBadDeploy) throw new Error("A bad deploy.");
}

/** A few rounds of sealed bids. Each seat has a secret that names it, and each bid a tag that its event repeats. */
export default defineGame({
  id: "secrets",
  title: "Secrets",
  options: z.object({ rounds: z.int().default(3) }),
  seats: { red: 1, blue: 1 },
  turnSeconds: 10,
  allowSeed: true,
  allowAbort: true,
  quickMatch: { sides: ["red", "blue"], rated: true },
  setup: () => ({ round: 0, bids: {}, lead: 0 }),
  turn: ({ round, bids }) => ({ number: round, seatIds: ["red1", "blue1"].filter((seatId) => !(seatId in bids)) }),
  actions: {
    bid: {
      payload: z.object({ card: z.int(), tag: z.string().default("") }),
      run(state, { card, tag }, ctx) {
        state.bids[ctx.seatId] = card;
        ctx.emit({ type: "bid", tag, message: "A bid is in." });
        ctx.emit({ type: "whispered", message: `for-${ctx.seatId}-alone` }, { to: [ctx.seatId] });
        settle(state, ctx);
      },
    },
  },
  timeOut(state, ctx) {
    state.bids = { red1: 0, blue1: 0, ...state.bids };
    settle(state, ctx);
  },
  chat: ({ round }, seatId) => (round % 3 === 1 ? [seatId] : round === 2 && seatId === "red1" ? [] : "everyone"),
  board: ({ round, lead }) => (checkDeploy(), { round, lead }),
  view: ({ bids }, seatId) => ({ secret: `for-${seatId}-alone`, bid: bids[seatId] ?? null }),
  legalActions: () => [1, 2, 3].map((card) => ({ event: "bid", payload: { card } })),
  bots: { normal: ({ actions }) => actions[0] },
});

function settle(state, ctx) {
  const { red1, blue1 } = state.bids;
  if (red1 === undefined || blue1 === undefined) return;
  state.lead += Math.sign(red1 - blue1);
  state.bids = {};
  if (++state.round < ctx.options.rounds) return;
  ctx.end({ winners: state.lead === 0 ? [] : [state.lead > 0 ? "red1" : "blue1"], reason: "points" });
}
