import { expect } from "chai";
import { defineGame, z } from "#shared/engine/define/index.js";
import { RefusedError, testMatch } from "#shared/engine/testing/index.js";

/** All bid at once, and the hammer falls a second after the last bid. */
const auction = defineGame({
  id: "auction",
  seats: { bidder: { min: 2, max: 3 } },
  turnSeconds: 10,
  setup: ({ seats, random }) => ({
    purses: Object.fromEntries(seats.map(({ seatId }) => [seatId, 10 + random.below(1000)])),
    best: 0,
    leader: "",
  }),
  turn: ({ purses, leader }) => ({ number: 0, seatIds: Object.keys(purses).filter((seatId) => seatId !== leader) }),
  actions: {
    bid: {
      payload: z.object({ amount: z.int() }),
      run(state, { amount }, ctx) {
        if (amount <= state.best) ctx.refuse("TOO_LOW", "Bid more.");
        Object.assign(state, { best: amount, leader: ctx.seatId });
        ctx.emit({ type: "leading", message: "You lead." }, { to: [ctx.seatId] });
        ctx.after(1000, "hammer");
      },
    },
  },
  timers: { hammer: ({ leader }, ctx) => ctx.end({ winners: [leader], reason: "sold" }) },
  legalActions: ({ best }) => (best < 5 ? [{ event: "bid", payload: { amount: best + 1 } }] : []),
  board: ({ best }) => ({ best }),
  view: ({ purses }, seatId) => ({ purse: purses[seatId] }),
});

describe("the test kit", () => {
  it("fills the seats, and repeats a match under its seed", () => {
    expect(Object.keys(testMatch(auction).state.seats)).to.eql(["bidder1", "bidder2", "bidder3"]);
    expect(testMatch(auction, { seats: { bidder: 2 } }).turn!.seatIds).to.eql(["bidder1", "bidder2"]);
    expect(() => testMatch(auction, { seats: { bidder: 1 } })).to.throw("so few players");
    expect(testMatch(auction).secret).to.eql(testMatch(auction, { seed: 1 }).secret);
    expect(testMatch(auction).secret).not.to.eql(testMatch(auction, { seed: 2 }).secret);
  });

  it("shows each seat its own view and events, and throws what a player would be refused", () => {
    const match = testMatch(auction);
    match.arrange((state) => (state.purses.bidder2 = 7));
    match.act("bidder1", "bid", { amount: 2 });
    expect([match.board, match.view("bidder2")]).to.eql([{ best: 2 }, { purse: 7 }]);
    const last = (seatId?: string) => match.events(seatId).at(-1)!.type;
    expect([last("bidder1"), last("bidder2"), last()]).to.eql(["leading", "started", "started"]);
    expect(() => match.act("bidder2", "bid", { amount: 2 }))
      .to.throw(RefusedError)
      .with.property("code", "TOO_LOW");
    expect(() => match.act("bidder1", "bid", { amount: 3 })).to.throw("not your turn");
    expect(() => match.view("bidder4")).to.throw("The seats are bidder1, bidder2, bidder3.");
  });

  it("runs timers and the turn clock at their own moments", () => {
    const sold = testMatch(auction);
    sold.act("bidder1", "bid", { amount: 1 });
    sold.advance(999);
    sold.act("bidder2", "bid", { amount: 2 });
    sold.advance(999);
    expect(sold.result).to.equal(null);
    sold.advance(1);
    expect(sold.result).to.eql({ winner: "bidder", reason: "sold", winners: ["bidder2"] });

    const silent = testMatch(auction);
    silent.advance(9999);
    expect(silent.result).to.equal(null);
    silent.advance(1);
    expect(silent.result).to.include({ reason: "forfeit" });
  });

  it("has bots play to the end, skipping the time in which nobody moves", () => {
    const match = testMatch(auction);
    const outbid = () => ({ event: "bid" as const, payload: { amount: 50 } });
    expect(match.playOut({ bots: { bidder2: outbid } }).winners).to.eql(["bidder2"]);
    expect([match.board.best, match.now]).to.eql([50, 1000]);
    const stuck = testMatch(auction, { options: { turnSeconds: 0 } });
    stuck.arrange((state) => (state.best = 5));
    expect(() => stuck.playOut()).to.throw("has not ended");
  });

  it("stops a timer that never lets time pass", () => {
    const match = testMatch(defineGame({ ...auction, timers: { hammer: (_state, ctx) => ctx.after(0, "hammer") } }));
    match.act("bidder1", "bid", { amount: 1 });
    expect(() => match.advance(1000)).to.throw("no wait");
  });

  it("gives a handler a state that has been through JSON, and migrates it for a new version", () => {
    const seen: object[] = [];
    const match = testMatch(defineGame({ ...auction, board: ({ purses, best }) => (seen.push(purses), { best }) }));
    match.act("bidder1", "bid", { amount: 3 });
    expect(seen.at(-1)).to.eql(seen.at(-2)).but.not.equal(seen.at(-2));
    const inCents = defineGame({ ...auction, version: 2, migrate: (state) => void (state.best *= 100) });
    expect(match.upgrade(inCents).board).to.eql({ best: 300 });
  });
});
