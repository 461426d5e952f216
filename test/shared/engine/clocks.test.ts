import { expect } from "chai";
import { compileGame } from "#shared/engine/define/compile.js";
import { bankLeft } from "#shared/engine/protocol/state.js";
import { settleOptions } from "#shared/engine/room/options.js";
import { testMatch } from "#shared/engine/testing/index.js";
import { duelGame } from "#shared/games/duel/game.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { skirmishGame } from "#shared/games/skirmish/game.js";
import { z } from "zod";
import { must, startTable } from "../../support/table.js";

const toy = (members: object = {}): any => ({
  id: "toy",
  seats: { player: 2 },
  setup: () => ({ moves: 0, times: [] }),
  turn: ({ moves }: any) => ({ number: moves, seatIds: [`player${(moves % 2) + 1}`] }),
  actions: {
    step: { run: (state: any) => void state.moves++ },
    look: { anytime: true, run: (state: any, _: any, { now }: any) => void state.times.push(now) },
  },
  board: (state: any) => state,
  ...members,
});
const start = (members: object, options: object = {}): any => testMatch(toy(members), { options });
const banks = ({ state }: any) => Object.values<any>(state.seats).map(({ bankMs }) => bankMs);
const settle = (members: object, options: any): any => settleOptions(compileGame(toy(members)), options);
const BLITZ = { bankSeconds: 60, incrementSeconds: 2 };

describe("a chess clock", () => {
  it("charges whoever moves, adds their increment, and forfeits a seat that runs out", () => {
    const match = start({ timeOut: () => expect.fail("a bank has no second chance") }, BLITZ);
    match.advance(10_000);
    expect([bankLeft(match.state, "player1", match.now), bankLeft(match.state, "player2", match.now)]).to.eql([
      50_000, 60_000,
    ]);
    match.act("player1", "step");
    match.advance(1000);
    match.act("player2", "step");
    expect([banks(match), match.turn.deadline]).to.eql([[52_000, 61_000], 63_000]);
    match.advance(51_999);
    expect(match.result).to.equal(null);
    match.advance(1);
    expect([match.result.winners, match.result.reason, banks(match)]).to.eql([["player2"], "forfeit", [0, 61_000]]);
  });

  it("is not touched by an action that may come at any time", () => {
    const match = start({}, BLITZ);
    match.advance(5000);
    for (const seatId of ["player1", "player2"]) match.act(seatId, "look");
    expect([banks(match), match.turn.deadline, match.state.abortable]).to.eql([[60_000, 60_000], 60_000, true]);
  });

  it("forfeits a seat even where the game refuses resignations", () => {
    const match = start({ withdraw: (_: any, __: any, ctx: any) => ctx.refuse("NO", "Play on.") }, BLITZ);
    expect(() => match.resign("player1")).to.throw("Play on.");
    match.advance(60_000);
    expect(match.result.winners).to.eql(["player2"]);
  });

  it("stands still in a turn that has a clock of its own, or is secret", () => {
    for (const own of [{ seconds: 5 }, { secret: true }]) {
      const match = start(
        { turn: ({ moves }: any) => ({ number: moves, seatIds: ["player1"], ...(moves === 0 && own) }) },
        BLITZ,
      );
      expect(match.turn.deadline).to.equal("secret" in own ? 60_000 : 5000);
      match.advance(4000);
      match.act("player1", "step");
      expect([banks(match), match.turn.deadline]).to.eql([[60_000, 60_000], 64_000]);
    }
  });

  it("runs for each seat of a shared turn until that seat has moved", () => {
    const table = startTable(mansionGame, ["explorer", "explorer"], {
      bankSeconds: 20,
      floorplan: ["...", "...", "..E"],
    });
    const move = (playerId: string, now: number) =>
      must(table.run({ type: "act", playerId, action: table.legalActions(playerId)[0]! }, now));
    move("explorer1", 3000);
    expect([banks(table), table.state.turn!.deadline]).to.eql([[17_000, 20_000], 20_000]);
    move("explorer2", 8000);
    expect([banks(table), table.state.turn!.deadline]).to.eql([[17_000, 12_000], 20_000]);
    must(table.run({ type: "timeOut", turnNumber: table.state.turn!.number }, 20_000));
    expect(table.state.turn).to.deep.include({ seatIds: ["explorer1"], deadline: 25_000 });
  });

  for (const game of [duelGame, skirmishGame]) {
    it(`decides a ${game.id}, and gives an outage back`, () => {
      const table = startTable(game as any, ["hero", "enemy"], { bankSeconds: 30 });
      const [playerId] = table.state.turn!.seatIds as [string];
      const action = table.legalActions(playerId).find(({ event }) => event === "pass")!;
      must(table.run({ type: "act", playerId, action }, 27_000, [{ from: 4000, to: 24_000 }]));
      // Besides the outage, two seconds are allowed for finding a server again.
      expect(table.state.seats[playerId]!.bankMs).to.equal(25_000);
      const { number, deadline, seatIds } = table.state.turn!;
      must(table.run({ type: "timeOut", turnNumber: number }, deadline!));
      expect(table.state.result!.reason).to.equal("forfeit");
      expect(table.state.result!.winners).not.to.include(seatIds[0]);
    });
  }

  it("gives way to a game's own option of that name, and to a turn's clock that the host asks for later", () => {
    const own = start(
      { options: z.object({ bankSeconds: z.int().default(7) }) },
      { bankSeconds: 99_999, turnSeconds: 9 },
    );
    expect([own.state.options.bankSeconds, banks(own), own.turn.deadline]).to.eql([
      99_999,
      [undefined, undefined],
      9000,
    ]);
    expect(settle({ bankSeconds: 300, incrementSeconds: 3 }, {}).state.options).to.include({
      bankSeconds: 300,
      turnSeconds: 0,
    });
    expect(settle({ bankSeconds: 300 }, { turnSeconds: 9 }).secret.bank).to.equal(undefined);
    expect(settle({}, { incrementSeconds: 3 }).warnings).to.eql([
      "options.incrementSeconds: there is no bankSeconds, so it was ignored",
    ]);
    expect(settle({}, { bankSeconds: 0.5 }).message).to.match(/^options.bankSeconds: must be 1 to/);
  });
});

describe("the time that rules see", () => {
  it("is the fake clock in a test", () => {
    const match = start({});
    match.advance(1234);
    match.act("player2", "look");
    expect(match.board.times).to.eql([1234]);
  });

  it("stands still in an outage and in a pause, each only once, and never goes back", () => {
    const table = startTable(compileGame(toy()), ["player", "player"]);
    const look = (now: number, outages: any[] = []) =>
      must(table.run({ type: "act", playerId: "player1", action: { event: "look", payload: {} } }, now, outages));
    const outages = [{ from: 5000, to: 25_000 }];
    look(5400);
    look(25_100, outages);
    look(30_000, outages);
    must(table.run({ type: "pause", reason: "fault", outages }, 31_000));
    must(table.run({ type: "resume" }, 900_000, [...outages, { from: 40_000, to: 50_000 }]));
    look(903_000, [...outages, { from: 40_000, to: 50_000 }]);
    expect((table.state.board as any).times).to.eql([5400, 5400, 8000, 10_000]);
  });
});

describe("a room's clock", () => {
  const RATED = { quickMatch: { sides: ["player", "player"], rated: true } };
  const TICKING = { ...RATED, timers: { tick() {} } };

  it("is ignored, with a warning, by a game that keeps its own time", () => {
    const { state, secret, warnings } = settle(TICKING, { turnSeconds: 60, bankSeconds: 60, rated: true });
    expect([state.options.turnSeconds, secret.bank, state.rated]).to.eql([0, undefined, true]);
    expect(warnings).to.have.length(2).and.include("options.turnSeconds: toy keeps its own time, so it was ignored");
    expect(settle({ ...TICKING, turnSeconds: 5 }, { turnSeconds: 60 }).state.options.turnSeconds).to.equal(60);
  });

  it("is there in any other rated match", () => {
    expect(settle(RATED, { rated: true }).state.options.turnSeconds).to.equal(60);
    expect(settle(RATED, { rated: true, turnSeconds: 0 }).message).to.equal(
      "options.rated: a rated match needs a clock",
    );
    expect(settle(RATED, { rated: true, bankSeconds: 60 }).ok).to.equal(true);
  });
});
