import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { importModule } from "#server/core/games/import-module.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { compileGame } from "#shared/engine/define/compile.js";
import { Table } from "#shared/engine/room/table.js";
import { testMatch } from "#shared/engine/testing/index.js";
import { ROOT } from "../support/server.js";
import { must } from "../support/table.js";

const FILES = ["moonrise", "brag", "reversi"].map((name) => join(ROOT, "examples", name, "game.ts"));
const [moonrise, brag, reversi] = (await Promise.all(FILES.map((file) => importModule(file)))) as any[];
const start = (game: any, setup: object = {}): any => testMatch(game.default, setup);

it("keeps the rules of Moonrise, Brag and Reversi under 150 lines, on the public API alone", () => {
  for (const text of FILES.map((file) => readFileSync(file, "utf8"))) {
    expect(text.split("\n").length).to.be.below(150);
    expect(text.match(/from "[^"]+"/g)).to.eql(['from "duskhall/game"']);
  }
});

describe("Moonrise", () => {
  function village() {
    const match = start(moonrise, { seats: { player: 5 } });
    match.arrange(({ people }: any) =>
      people.forEach((one: any, at: number) => (one.role = ["wolf", "seer"][at] ?? "villager")),
    );
    return {
      match,
      choose: (by: number, whom: number) => match.act(`player${by}`, "choose", { seatId: `player${whom}` }),
    };
  }

  it("has a night that lasts its whole time, in which the wolf takes one and the seer learns one", () => {
    const { match, choose } = village();
    expect([match.hearers("player1"), match.hearers("player3")]).to.eql([["player1"], []]);
    choose(1, 5);
    choose(2, 1);
    expect([match.board.isNight, match.view("player2").known]).to.eql([true, { player1: "wolf" }]);
    match.advance(25_000);
    expect([match.turn.seatIds.length, match.board.people[4].role, match.hearers("player5")]).to.eql([
      4,
      "villager",
      ["player5"],
    ]);
  });

  it("has a day that lasts as long as the room's clock says", () => {
    const match = start(moonrise, { seats: { player: 5 }, options: { turnSeconds: 60 } });
    match.advance(25_000 + 59_000);
    expect(match.board.status).to.equal("Day 1");
    match.advance(1000);
    expect(match.board.status).to.equal("Night 2");
  });

  it("does not wait for the vote of someone who is away, and the dead win with their side", () => {
    const { match, choose } = village();
    choose(1, 5);
    match.advance(25_000);
    for (const voter of [1, 2, 3]) choose(voter, 1);
    match.presence("player4", false);
    expect(match.result).to.include({ reason: "village" });
    expect(match.result.winners).to.eql(["player2", "player3", "player4", "player5"]);
  });

  it("is played to its end by bots, at every size", () => {
    for (let player = 5; player <= 12; player++)
      expect(start(moonrise, { seed: player, seats: { player } }).playOut().reason).to.be.oneOf(["wolves", "village"]);
  });
});

describe("Brag", () => {
  it("gives the pot to a pair over a higher card, after a raise has been called", () => {
    const match = start(brag, { seats: { player: 2 }, options: { hands: 1 }, saved: { player2: { chips: 20 } } });
    match.arrange(
      ({ players }: any) =>
        ([players[0].cards, players[1].cards] = [
          [9, 10],
          [2, 2],
        ]),
    );
    match.act("player1", "call");
    match.act("player2", "raise");
    match.act("player1", "call");
    expect([match.result.winners, match.saved("player1"), match.saved("player2")]).to.eql([
      ["player2"],
      { chips: 194 },
      { chips: 26 },
    ]);
  });

  it("lets nobody win chips from a bot, or lose any to it, whether they leave or the table is stopped", () => {
    for (const last of [
      { type: "leaveSeat", playerId: "ada" },
      { type: "halt", reason: "abandoned", message: "", cashOut: true },
    ] as const) {
      const { table } = must(Table.open(compileGame(brag.default), "ada"));
      must(table.run({ type: "addBot", playerId: "ada", side: "player", level: "easy" }, 0));
      must(
        table.run(
          {
            type: "sit",
            player: { playerId: "ada", name: "Ada" },
            side: "player",
            loan: { revision: 1, data: { chips: 70 } },
          },
          0,
        ),
      );
      must(table.run({ type: "ready", playerId: "ada" }, 0));
      must(table.run({ type: "act", playerId: "bot:player1", action: { event: "fold", payload: {} } }, 0));
      expect((table.state.board as any).players[1].stack).to.equal(51);
      must(table.run(last, 0));
      expect([table.state.phase, table.record.secret.saved?.ada?.data]).to.eql(["finished", { chips: 70 }]);
    }
  });

  it("loses no chip, whoever comes, goes or runs out of time", () => {
    for (let seed = 1; seed <= 20; seed++) {
      const [match, random] = [
        start(brag, { seed, seats: { player: 2 }, options: { hands: 8 } }),
        new QuickRandom(seed),
      ];
      const everyone = ["player1", "player2"];
      while (!match.result) {
        const [seated, roll, [onTurn]] = [Object.keys(match.state.seats), random.below(12), match.turn.seatIds];
        if (roll === 0) match.leave(random.pick(seated));
        else if (roll < 3 && seated.length < 6) everyone.push(match.join("player"));
        else if (roll === 3 || !onTurn) match.advance(30_000);
        else match.playBot(onTurn, "random");
        const onTable = match.board.players.reduce((sum: number, { stack }: any) => sum + stack, match.board.pot);
        expect(everyone.reduce((sum, seatId) => sum + match.saved(seatId).chips, onTable)).to.equal(
          200 * everyone.length,
        );
      }
    }
  });
});

describe("Reversi", () => {
  it("turns a closed line over, and ends when neither can move", () => {
    const match = start(reversi, { options: { size: 4 } });
    expect(() => match.act("black1", "place", { cell: 0 })).to.throw("close no line");
    match.act("black1", "place", { cell: 1 });
    expect(match.board.cells).to.equal(".b...bb..bw.....");
    expect(match.playOut({ bots: { black1: "random", white1: "random" } }).reason).to.equal("discs");
  });

  it("takes a move back when the other agrees, and gives no time back for it", () => {
    const match = start(reversi);
    const { cells } = match.board;
    match.advance(10_000);
    match.act("black1", "place", { cell: 19 });
    match.act("black1", "offer", { kind: "takeBack" });
    expect(() => match.act("black1", "answer", { kind: "takeBack", accept: true })).to.throw("no such offer");
    match.advance(4000);
    match.act("white1", "answer", { kind: "takeBack", accept: true });
    const { black1, white1 } = match.state.seats;
    expect([match.board.cells, match.turn.seatIds, black1.bankMs, white1.bankMs]).to.eql([
      cells,
      ["black1"],
      293_000,
      296_000,
    ]);
  });

  it("is drawn by agreement, and takes one offer from each between two moves", () => {
    const match = start(reversi);
    match.act("white1", "offer", { kind: "draw" });
    match.act("black1", "answer", { kind: "draw", accept: false });
    expect(() => match.act("white1", "offer", { kind: "draw" })).to.throw("next move");
    match.act("black1", "offer", { kind: "draw" });
    match.act("white1", "answer", { kind: "draw", accept: true });
    expect(match.result).to.eql({ winner: null, reason: "agreement", winners: [] });
  });
});
