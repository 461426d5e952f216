import { inspect } from "node:util";
import { expect } from "chai";
import { z } from "zod";
import { importModule } from "#server/core/games/import-module.js";
import { compileGame } from "#shared/engine/define/compile.js";
import { outcomeOf } from "#shared/engine/protocol/state.js";
import { Table } from "#shared/engine/room/table.js";
import { testMatch } from "#shared/engine/testing/index.js";
import { fixtureGame } from "../../support/outside-site.js";

const { default: vault } = (await importModule(fixtureGame("vault.js"))) as any;

/** Everyone is on every turn, and each action begins the next. */
const toy = (members: object = {}): any => ({
  id: "toy",
  seats: { player: 3 },
  quickMatch: { sides: ["player", "player", "player"], rated: true },
  setup: () => ({ n: 0, cells: [{ at: 1 }, { at: 2 }] }),
  turn: ({ n }: any) => ({ number: n, seatIds: ["player1", "player2", "player3"] }),
  actions: { step: { run: (state: any) => void state.n++ } },
  timeOut: (state: any) => void state.n++,
  board: (state: any) => state,
  ...members,
});
const start = (members: object = {}, options: object = {}): any => testMatch(toy(members), { options });
const acting = (run: any) => ({ actions: { step: { run } } });

describe("a handler's state", () => {
  const after = (run: any) => {
    const match = start(acting(run));
    match.act("player1", "step");
    return match.secret;
  };

  it("is plain JSON", () => {
    expect(after((state: any) => void (state.copy = structuredClone(state.cells))).copy).to.eql([{ at: 1 }, { at: 2 }]);
    expect(after((state: any) => void (state.text = inspect(state))).text).to.equal(
      "{ n: 0, cells: [ { at: 1 }, { at: 2 } ] }",
    );
  });

  it("may be returned whole, and what an arrow function returns by accident does no harm", () => {
    expect(after((state: any) => ({ ...state, n: 5 })).n).to.equal(5);
    expect(after((state: any) => state.cells.pop())).to.eql({ n: 0, cells: [{ at: 1 }] });
    expect(after((state: any) => (state.cells[0] = { at: 1 })).cells).to.have.length(2);
    expect(() => after(() => ({ n: 5 }))).to.throw("actions.step.run returned a part of a state");
  });
});

describe("what the engine adds to the public state", () => {
  for (const members of [{}, { allowAbort: true }]) {
    it(`is the same whichever seat of a shared turn acts, with ${JSON.stringify(members)}`, () => {
      const seen = ["player1", "player2"].map((wolf) => {
        const match = start({ view: () => ({}), withdraw() {}, ...members }, { rated: true, seed: null });
        const steps = [
          () => match.advance(60_000),
          () => match.act(wolf, "step"),
          () => match.advance(60_000),
          () => match.resign("player1"),
        ];
        return [steps.map((step) => (step(), match.state)), match.events()];
      });
      expect(seen[0]).to.eql(seen[1]);
      expect(JSON.stringify(seen)).not.to.include('"moved"');
    });
  }

  it("hides a secret turn, which is never missed and whose clock runs even with nobody in it", () => {
    const match = start({
      turn: ({ n }: any) => ({ number: n, seatIds: n < 4 ? ["player2"] : [], secret: true, seconds: 5 }),
    });
    expect(match.turn).to.eql({ number: 0, seatIds: [], secret: true, seconds: 5, deadline: 5000 });
    expect([match.isMyTurn("player1"), match.isMyTurn("player2")]).to.eql([false, true]);
    match.advance(30_000);
    const timeOuts = (seatId?: string) => match.events(seatId).filter(({ type }: any) => type === "timedOut").length;
    expect([match.board.n, match.state.seats.player2.missed, timeOuts(), timeOuts("player2")]).to.eql([6, 0, 0, 4]);
  });
});

describe("the start of a match", () => {
  const rated = (members: object = {}) => start(members, { rated: true, seed: null });

  it("is over once anyone has moved in two turns, and an end is rated though a seat never moved", () => {
    const match = rated(
      acting((state: any, _: any, ctx: any) =>
        ++state.n === 1 ? ctx.eliminate("player3") : state.n === 3 && ctx.end({ winners: ["player1"], reason: "won" }),
      ),
    );
    match.act("player1", "step");
    expect([match.state.abortable, match.turn.seatIds]).to.eql([true, ["player1", "player2"]]);
    expect(() => match.act("player3", "step")).to.throw("not your turn");
    match.act("player1", "step");
    expect(() => match.abort("player2")).to.throw("under way");
    match.act("player1", "step");
    expect(match.state).to.include({ phase: "finished", rated: true });
  });

  it("is unrated just when whoever resigns or forfeits has not moved", () => {
    const ratedAfter = (end: (match: any) => void) => {
      const match = rated();
      match.act("player1", "step");
      end(match);
      return [match.state.phase, match.state.rated];
    };
    expect(ratedAfter((match) => match.resign("player1"))).to.eql(["finished", true]);
    expect(ratedAfter((match) => match.resign("player2"))).to.eql(["finished", false]);
    const late = rated({ timeOut: undefined });
    late.advance(60_000);
    expect(late.state).to.include({ phase: "finished", rated: false });
  });

  it("is over after each has acted in a game whose actions are all anytime, and in no other by those", () => {
    const slap = { anytime: true, run: () => undefined };
    const afterSlaps = (actions: object) => {
      const match = rated({ actions });
      for (const seatId of ["player1", "player2", "player3"]) match.act(seatId, "slap");
      const { abortable } = match.state;
      match.resign("player3");
      return [abortable, match.state.rated];
    };
    expect(afterSlaps({ slap })).to.eql([false, true]);
    expect(afterSlaps({ slap, ...toy().actions })).to.eql([true, false]);
  });

  it("takes no seed and no abort in a game with views, unless it allows them", () => {
    const open = (members: object): any => Table.open(compileGame(toy(members)), "host", { seed: 1 });
    expect(open({ view: () => ({}) })).to.include({ code: "INVALID" });
    expect([open({}).ok, open({ view: () => ({}), allowSeed: true }).ok, open({ allowSeed: false }).ok]).to.eql([
      true,
      true,
      false,
    ]);
    expect([
      start({ view: () => ({}) }).state.abortable,
      start({ view: () => ({}), allowAbort: true }).state.abortable,
    ]).to.eql([false, true]);
  });
});

describe("an open table", () => {
  const table = (setup: object = {}): any => testMatch(vault, { seats: { thief: 2 }, ...setup });

  it("seats newcomers up to its max, never under an id that has been used, and ends when nobody is left", () => {
    const match = table();
    expect(match.join("thief")).to.equal("thief3");
    expect(() => match.join("thief")).to.throw("no free thief seat");
    match.leave("thief3");
    match.leave("thief1");
    expect([match.join("thief", { saved: { coins: 7 } }), Object.keys(match.state.seats)]).to.eql([
      "thief4",
      ["thief2", "thief4"],
    ]);
    match.act("thief4", "steal", { from: "thief2" });
    match.resign("thief2");
    expect(match.result).to.equal(null);
    match.leave("thief4");
    expect(match.result).to.eql({ winner: null, reason: "empty", winners: [] });
    expect([1, 2, 3, 4].map((seat) => match.saved(`thief${seat}`).coins)).to.eql([100, 99, 100, 8]);
  });

  it("is closed in a rated match, whose default loss still cashes everyone out", () => {
    const match = table({ options: { rated: true, seed: null } });
    expect(() => match.join("thief")).to.throw("already started");
    expect(() => match.leave("thief1")).to.throw("You can still resign");
    match.act("thief1", "steal", { from: "thief2" });
    match.resign("thief1");
    expect([match.result.winners, match.saved("thief1").coins, match.saved("thief2").coins]).to.eql([
      ["thief2"],
      101,
      99,
    ]);
  });

  it("keeps saved data within its schema and its size, and changes nothing otherwise", () => {
    const match = table();
    expect(() => match.act("thief1", "scribble", { length: 17_000 })).to.throw("16 KB");
    expect(match.saved("thief1")).to.eql({ coins: 90, note: "" });
    expect(() => match.join("thief", { saved: { coins: "many" } })).to.throw("saved.coins");
  });

  it("takes loadouts, with the schema's defaults, and hides a secret option", () => {
    const match = table({ loadouts: { thief2: { picks: 4 } }, options: { password: "moon" } });
    expect(Object.values<any>(match.board.bags).map(({ picks }) => picks)).to.eql([1, 4]);
    expect(JSON.stringify(match.state)).not.to.include("moon");
    match.act("thief1", "open", { password: "moon" });
    expect(() => table({ loadouts: { thief1: { picks: 3 } }, options: { fault: "strict" } })).to.throw(
      "kit: take 2 picks at most",
    );
  });
});

describe("a definition", () => {
  it("can have everyone lose, and knows a daily", () => {
    const game = toy(
      acting((_: any, __: any, ctx: any) => ctx.end({ winners: [], reason: `${ctx.isDaily}`, beatenBy: "storm" })),
    );
    const match: any = testMatch(game, { isDaily: true });
    match.act("player1", "step");
    expect([match.result.reason, outcomeOf(match.result, "player1")]).to.eql(["true", "loss"]);
  });

  const MISTAKES: [object, string][] = [
    [{ secretOptions: ["pasword"] }, "secretOptions: pasword is not one of the options"],
    [{ saved: z.object({ chips: z.int() }) }, "saved: must have a default for every field"],
    [
      { loadout: { name: "account", plural: "accounts", schema: z.object({}) } },
      "loadout.name: is a name that the engine uses",
    ],
    [{ loadout: { name: "deck", plural: "decks", schema: z.array(z.int()) } }, "loadout.schema: must be a z.object"],
    [{ join: true }, "join: must be a function"],
  ];
  for (const [members, message] of MISTAKES)
    it(`is told that ${message}`, () => expect(() => compileGame(toy(members))).to.throw(message));
});
