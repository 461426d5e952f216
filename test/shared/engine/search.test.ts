import { expect } from "chai";
import { compileGame } from "#shared/engine/define/compile.js";
import { defineGame, z } from "#shared/engine/define/index.js";
import { botLevelsOf, botTurn } from "#shared/engine/driver/bots.js";
import { testMatch } from "#shared/engine/testing/index.js";
import { importModule } from "#server/core/games/import-module.js";
import { fixtureGame } from "../../support/outside-site.js";
import { startTable } from "../../support/table.js";

const load = async (name: string) => ((await importModule(fixtureGame(name))) as any).default;
const seeds = (count: number) => Array.from({ length: count }, (_, at) => at + 1);

/** A game of one action, `pick`, with these choices. */
function picking(choices: unknown[], run: (state: any, choice: any, ctx: any) => unknown, more: object = {}): any {
  return defineGame({
    id: "picking",
    seats: { player: 2 },
    setup: () => ({ moves: 0 }),
    turn: ({ moves }: any) => ({ number: moves, seatIds: [`player${(moves % 2) + 1}`] }),
    actions: {
      pick: {
        payload: z.object({ choice: z.any() }),
        run: (state: any, { choice }: any, ctx: any) => run(state, choice, ctx),
      },
    },
    board: (state: any) => state,
    legalActions: () => choices.map((choice) => ({ event: "pick", payload: { choice } })),
    ...more,
  } as any);
}
const win = (ctx: any, seatId = ctx.seatId) => ctx.end({ winners: [seatId], reason: "won" });
const firstPicks = (game: any, level = "normal") =>
  new Set(seeds(5).map((seed) => (testMatch(game, { seed }).playBot("player1", level) as any).payload.choice));

describe("bots that search", () => {
  it("take a win and stop a loss in four in a row, and repeat under a seed", async () => {
    const four = await load("four-in-a-row.ts");
    const reply = (columns: string[], level: string) => {
      const match = testMatch<any>(four);
      match.arrange((state: any) => Object.assign(state, { columns, moves: 6 }));
      return (match.playBot("red1", level) as any).payload.column;
    };
    for (const level of ["easy", "normal", "hard"])
      expect(reply(["yyy", "", "", "", "", "rrr", ""], level)).to.equal(5);
    expect(
      reply(
        ["yyy", "", "r", "", "r", "", "r"].map((discs, at) => (at === 2 ? "" : discs)),
        "hard",
      ),
    ).to.equal(0);
    const played = (seed: number) => {
      const match = testMatch<any>(four, { seed });
      expect(match.playOut({ bots: { red1: "random" } }).winners).to.eql(["yellow1"]);
      return match.board;
    };
    expect(played(1)).to.eql(played(1)).and.not.eql(played(2));
  });

  it("weigh chance with dice of their own", () => {
    const game = picking([0.2, 0.7, 0.4], (_, odds, ctx) =>
      win(ctx, ctx.random.fraction() < odds ? "player1" : "player2"),
    );
    expect(firstPicks(game)).to.have.keys([0.7]);
  });

  it("let each of three seats play for itself", () => {
    // The second would rather win than help either of the others, so only the long way is any good for the first.
    const game = picking(
      ["short", "long"],
      (state, choice, ctx) => {
        const way = (state.way += choice[0]);
        state.moves++;
        if (way.length === 2 && way[0] === "s") win(ctx, way === "ss" ? "player1" : "player2");
        if (way.length === 3)
          ctx.end({ winners: way[2] === "s" ? ["player1", "player3"] : ["player2"], reason: "won" });
      },
      {
        seats: { player: 3 },
        setup: () => ({ moves: 0, way: "" }),
        turn: ({ moves }: any) => ({ number: moves, seatIds: [`player${moves + 1}`] }),
      },
    );
    expect(firstPicks(game)).to.have.keys("long");
  });

  it("do not expect a seat that acts at the same time to know their move", () => {
    // Hiding wins two times in three, unless the seeker can see where. Staying is a draw.
    const run = (state: any, choice: any, ctx: any) => {
      state.picks[ctx.seatId] = choice;
      const { player1, player2 } = state.picks;
      if (!player1 || !player2) return;
      if (player1 === "stay") ctx.end({ winners: [], reason: "draw" });
      else win(ctx, player1 === player2 ? "player2" : "player1");
    };
    const game = picking(["stay", "a", "b", "c", "d"], run, {
      setup: () => ({ picks: {} }),
      turn: ({ picks }: any) => ({ number: 0, seatIds: ["player1", "player2"].filter((id) => !picks[id]) }),
      board: () => ({}),
      guess: () => ({ picks: {} }),
    });
    expect([...firstPicks(game)]).not.to.include("stay");
  });

  it("play the same whatever the secret is", async () => {
    const bids = await load("guessed-bids.js");
    const bidAgainst = (card: number) => {
      const match = testMatch<any>(bids);
      match.arrange((state: any) => state.prizes.push(...state.prizes.splice(1, card)));
      match.act("player2", "bid", { card });
      return match.playBot("player1", "normal");
    };
    expect(seeds(5).map(bidAgainst)).to.eql(Array(5).fill(bidAgainst(1)));
    const wins = seeds(20).filter(
      (seed) => testMatch<any>(bids, { seed }).playOut({ bots: { player2: "random" } }).winners[0] === "player1",
    );
    expect(wins.length).to.be.at.least(13);
  });

  it("wait for timers, keep clear of moves that are refused or throw, and leave the game's constants alone", () => {
    const DECK = [1, 2, 3];
    const run = (state: any, choice: string, ctx: any) => {
      if (choice === "refused") ctx.refuse("NO", "No.");
      if (choice === "broken") throw new Error("A bug");
      ctx.after(5000, "settle");
      return { ...state, deck: DECK, choice };
    };
    const game = picking(["refused", "broken", "lose", "win"], run, {
      setup: () => ({ deck: [], choice: null }),
      turn: ({ choice }: any) => ({ number: 0, seatIds: choice ? [] : ["player1"] }),
      timers: {
        settle: (state: any, ctx: any) => (state.deck.pop(), win(ctx, state.choice === "win" ? "player1" : "player2")),
      },
    });
    expect(firstPicks(game)).to.have.keys("win");
    expect(DECK).to.eql([1, 2, 3]);
  });

  it("judge a game that does not end by its outlook, and stop when they are late", () => {
    let calls = 0;
    const game = picking(
      [0, 1],
      (state, gain, ctx) => void (calls++, state.moves++ === 0 && (state[ctx.seatId] = gain)),
      {
        outlook: ({ player1 = 0 }: any) => ({ chances: { player1, player2: 1 } }),
      },
    );
    expect(firstPicks(game)).to.have.keys([1]);
    const table = startTable(compileGame(game), ["player", "player"]);
    calls = 0;
    table.game.bots.hard!(botTurn(table.botRequest("player1")), () => true);
    expect(calls).to.be.within(1, 60);
  });

  it("report a guess that fails", () => {
    const game = picking([1, 2], () => {}, { guess: () => undefined });
    expect(() => testMatch(game).playBot("player1")).to.throw("guess must return a whole state");
  });
});

describe("the bots that a game offers", () => {
  const own = ({ actions }: any) => actions[0];
  const hidden = { board: () => ({}) };
  const cases: [string, object, string][] = [
    ["a board that is the state", {}, "easy normal hard"],
    ["a board with a status too", { board: (state: any) => ({ ...state, status: "On" }) }, "easy normal hard"],
    ["an option with no default", { options: z.object({ size: z.int() }) }, "easy normal hard"],
    ["a part left out", hidden, "random"],
    ["a part that is empty at first", { setup: () => ({ bid: null }), board: () => ({ bid: null }) }, "random"],
    ["a fast timer", { setup: (ctx: any) => (ctx.after(100, "tick"), { moves: 0 }), timers: { tick() {} } }, "random"],
    ["one bot of its own", { ...hidden, bots: { normal: own } }, "random normal"],
    ["one bot and no actions", { legalActions: undefined, bots: { hard: own } }, "hard"],
    ["no actions", { legalActions: undefined }, ""],
  ];
  for (const [what, more, offered] of cases) {
    it(`are "${offered}" with ${what}`, () => {
      expect(botLevelsOf(compileGame(picking([1, 2], () => {}, more))).join(" ")).to.equal(offered);
    });
  }
});
