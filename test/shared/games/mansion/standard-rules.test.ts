import { expect } from "chai";
import { must } from "../../../support/table.js";
import { enter, enterTogether, walk } from "./enter.js";

const EMPTY = ["E....", ".....", ".....", ".....", "....."];

describe("the mansion's standard rules", () => {
  it("whispers of the lairs beside a room, and not of those at its corners", () => {
    const { mansion } = enter(["GU.", "I..", "..E"]);
    expect(mansion.roomAt(1, 1)!.clues).to.include({ whispers: 2 });
  });

  it("lets the draught count the steps to the exit, within half the mansion's size", () => {
    const { mansion, ada } = enter(EMPTY);
    const draughts = walk(mansion, ada, "llu").flatMap((event) => (event.type === "clues" ? [event.draught] : []));
    expect(draughts).to.deep.equal([null, 2, 1]);
  });

  it("charges for each round from midnight on", () => {
    const { mansion, ada } = enter(EMPTY);
    const { midnight, dread } = mansion.house!;
    const events = walk(mansion, ada, "rl".repeat(midnight).slice(0, midnight - 1));
    expect(events.at(-1)).to.include({ type: "midnight" });
    expect(ada.courage).to.equal(150);
    walk(mansion, ada, "du");
    expect(ada.courage).to.equal(150 - 2 * dread);
  });

  it("halves the charge for those who share a room", () => {
    const { mansion, ada, ben } = enterTogether(EMPTY);
    mansion.round = mansion.house!.midnight;
    mansion.endRound();
    expect([ada.courage, ben.courage]).to.deep.equal([142, 142]);
    walk(mansion, ada, "l");
    expect([ada.courage, ben.courage]).to.deep.equal([126, 126]);
  });

  it("ends the match of a dawdler, but does not charge for the step out", () => {
    const late = (steps: string) => {
      const { mansion, ada } = enter(["...", "..E", "..."], { courage: 4 });
      mansion.round = mansion.house!.midnight;
      walk(mansion, ada, steps);
      return mansion.winner;
    };
    expect([late("l"), late("r")]).to.deep.equal(["mansion", "explorers"]);
  });

  it("brings midnight nearer for a wrong guess, once for each lair", () => {
    const { mansion, ada } = enter(["E....", ".....", ".G...", ".....", "....."]);
    expect(mansion.house).to.include({ midnight: 35, stir: 12 });
    expect(walk(mansion, ada, "l")[1]).to.include({
      type: "stirred",
      midnight: 23,
      message: "The house stirs, and midnight comes 12 rounds sooner.",
    });
    walk(mansion, ada, "l");
    expect([mansion.house!.midnight, ada.courage]).to.deep.equal([23, 130]);
  });

  it("strikes midnight no sooner than the next round, and after that lets the dread grow", () => {
    const { mansion, ada } = enter(["E....", ".....", ".G.G.", ".....", "....."]);
    mansion.round = 30;
    expect(walk(mansion, ada, "l").at(-1)).to.include({ type: "midnight" });
    expect(ada.courage).to.equal(140);
    walk(mansion, ada, "r");
    expect(mansion.house).to.include({ midnight: 31, dread: 18 });
    expect(ada.courage).to.equal(140 - 10 - 18);
  });

  it("charges a party a share for each wrong guess", () => {
    const { mansion, ada } = enterTogether(["E....", ".....", ".G...", ".....", "....."]);
    walk(mansion, ada, "l");
    expect(mansion.house!.midnight).to.equal(35 - 6);
  });

  it("scores an escape by its courage and the rounds that it had to spare", () => {
    const score = (steps: string, settings = {}) => {
      const { mansion, ada } = enter(["E....", ".....", "...G.", ".....", "....."], settings);
      walk(mansion, ada, steps);
      return ada.score;
    };
    expect(["lluu", "udlluu", "rlluu", "llu"].map((steps) => score(steps))).to.deep.equal([305, 295, 230, null]);
    expect(score("rlluu", { rules: "classic" })).to.equal(140);
  });

  it("does not say that an explorer who ran out of time gave up", () => {
    const { mansion, ada, ben } = enterTogether(EMPTY);
    expect(must(mansion.withdraw(ada, "forfeit")).message).to.match(/^Ada has stood still for too long/);
    expect(must(mansion.withdraw(ben)).message).to.match(/^Ben gives up/);
  });

  it("has an Imp steal the candle, so that rooms give no clues for four moves", () => {
    const { mansion, ada } = enter(["E....", ".....", "...I.", ".....", "....."]);
    expect(walk(mansion, ada, "rrdd").filter(({ type }) => type === "clues")).to.deep.equal([]);
    expect(walk(mansion, ada, "l").map(({ type }) => type)).to.deep.equal(["moved", "relit", "clues"]);
    walk(mansion, ada, "r");
    expect(mansion.roomAt(4, 4)!.clues).to.deep.equal({ whispers: 0, draught: null });
  });

  it("lets a friend give a light", () => {
    const { mansion, ada } = enterTogether(["E....", ".....", "...I.", ".....", "....."]);
    expect(walk(mansion, ada, "rl").at(-1)!.message).to.equal("Ben gives Ada a light.");
    expect(ada.dark).to.equal(0);
  });

  it("has a Poltergeist drop a player into an explored room, never a locked one, a monster's or one behind it", () => {
    const landings = new Set<string>();
    for (let seed = 0; seed < 40; seed++) {
      const { mansion, ada } = enter(["E....", "..U..", ".I...", "..P..", "....."], { seed, courage: 999 });
      walk(mansion, ada, "u" + "llrr" + "rrll" + "d");
      landings.add(`${ada.row},${ada.col}`);
    }
    expect([...landings]).to.have.members(["2,3", "2,4"]);
  });

  it("drops a player into the middle room if there is nowhere else", () => {
    const { mansion, ada } = enter(["...", "P..", "..E"]);
    walk(mansion, ada, "l");
    expect(ada).to.include({ row: 1, col: 1, courage: 130 });
  });

  it("lets a Wraith sleep until it is met, and then roam the explored rooms", () => {
    const { mansion, ada } = enter(["E....", ".....", "....W", ".....", "....."]);
    const wraith = mansion.roomAt(2, 4)!.monster!;
    walk(mansion, ada, "r");
    expect(mansion.roomOf(wraith)).to.include({ row: 2, col: 4 });
    walk(mansion, ada, "r");
    expect(mansion.roomOf(wraith)).to.include({ row: 2, col: 3 });
    walk(mansion, ada, "l");
    expect(ada).to.include({ row: 2, col: 3, courage: 100 });
  });

  it("keeps a Wraith out of the middle room, and of any room with a player", () => {
    const { mansion, ada } = enter(["...", "W..", "..E"]);
    const events = walk(mansion, ada, "lu");
    expect(events.filter(({ type }) => type === "roamed")).to.deep.equal([]);
  });
});

describe("marks in a mansion", () => {
  const corner = { row: 0, col: 4 };

  it("do not use up the move, and replace one another", () => {
    const { mansion, ada, ben } = enterTogether(EMPTY);
    must(mansion.mark(ada, corner, "danger"));
    must(mansion.move(ben, "up"));
    must(mansion.mark(ben, corner, "go"));
    expect(mansion.marks).to.deep.equal([{ ...corner, mark: "go", seatId: "Ben" }]);
    must(mansion.mark(ada, corner, null));
    expect(mansion.marks).to.deep.equal([]);
    expect(mansion.waitingFor).to.deep.equal([ada]);
  });

  it("are limited to eight a round", () => {
    const { mansion, ada } = enter(EMPTY);
    for (let count = 0; count < 8; count++) must(mansion.mark(ada, corner, "safe"));
    expect(mansion.mark(ada, corner, "safe")).to.include({ ok: false, code: "NO_CHALK" });
    walk(mansion, ada, "r");
    expect(mansion.mark(ada, corner, "safe").ok).to.equal(true);
  });

  it("must be on a room", () => {
    const { mansion, ada } = enter(EMPTY);
    for (const row of [-1, 5, 0.5]) expect(mansion.mark(ada, { row, col: 0 }, "go")).to.include({ code: "INVALID" });
  });
});
