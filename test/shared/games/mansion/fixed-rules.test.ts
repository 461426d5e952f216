import { expect } from "chai";
import {
  Ghost,
  Ghoul,
  HauntedMansion,
  Imp,
  Monster,
  Player,
  Poltergeist,
  Room,
  Wraith,
} from "#shared/games/mansion/index.js";
import { must } from "../../../support/table.js";
import { enter, enterTogether, walk } from "./enter.js";

for (const rules of ["classic", "standard"] as const) {
  describe(`the mansion's fixed rules, under the ${rules} rules`, () => {
    it("is a square of rooms with one exit", () => {
      const rooms = new HauntedMansion({ rules, size: 6, seed: 1 }).rooms;
      expect(rooms.map((row) => row.length)).to.deep.equal([6, 6, 6, 6, 6, 6]);
      expect(rooms.flat().filter((room) => room instanceof Room && room.isExit)).to.have.length(1);
    });

    it("starts everyone in the middle room with 150 courage", () => {
      const { ada, ben } = enterTogether(["...", "...", "..E"], { rules });
      for (const player of [ada, ben]) expect(player).to.include({ row: 1, col: 1, courage: 150, fate: "inside" });
    });

    it("puts the middle of an even size at half of it", () => {
      expect(enter(["E...", "....", "....", "...."], { rules }).ada).to.include({ row: 2, col: 2 });
    });

    it("moves a player one room", () => {
      for (const [step, row, col] of [
        ["l", 1, 0],
        ["r", 1, 2],
        ["u", 0, 1],
        ["d", 2, 1],
      ] as const) {
        const { mansion, ada } = enter(["...", "...", "..E"], { rules });
        walk(mansion, ada, step);
        expect(ada).to.include({ row, col, courage: 150 });
      }
    });

    it("refuses a step into the outer wall, which does not use up the turn", () => {
      const { mansion, ada } = enter(["...", "...", "..E"], { rules });
      walk(mansion, ada, "l");
      expect(mansion.move(ada, "left")).to.include({ ok: false, code: "WALL" });
      expect(mansion.round).to.equal(2);
      expect(ada).to.include({ row: 1, col: 0, moved: false });
    });

    it("lets a player escape by the exit", () => {
      const { mansion, ada } = enter(["...", "..E", "..."], { rules, courage: 1 });
      walk(mansion, ada, "r");
      expect(ada).to.include({ fate: "escaped", courage: 1 });
      expect(mansion.winner).to.equal("explorers");
      expect(mansion.move(ada, "left")).to.include({ ok: false, code: "WRONG_PHASE" });
    });

    it("takes a player whose courage reaches exactly 0, before any haunt", () => {
      const { mansion, ada } = enter(["...", "U..", "..E"], { rules, courage: 10 });
      walk(mansion, ada, "l");
      expect(ada).to.include({ fate: "lost", courage: 0, row: 1, col: 0 });
      expect(mansion.roomAt(1, 0)).to.include({ locked: false });
      expect(mansion.winner).to.equal("mansion");
    });

    it("spares a player who has 1 courage left", () => {
      const { mansion, ada } = enter(["...", "G..", "..E"], { rules, courage: 11 });
      walk(mansion, ada, "l");
      expect(ada).to.include({ fate: "inside", courage: 1, col: 1 });
    });

    it("gives a Scooby Snack's 25 courage to the first player in", () => {
      const { mansion, ada, ben } = enterTogether(["...", "S..", "..E"], { rules });
      mansion.move(ben, "left");
      mansion.move(ada, "left");
      walk(mansion, ben, "rl");
      expect([ben.courage, ada.courage]).to.deep.equal([175, 150]);
    });

    it("serves the snack first, then the fright, then the haunt", () => {
      const { mansion, ada } = enter(["...", "G..", "..E"], { rules, courage: 5 });
      mansion.roomAt(1, 0)!.hasSnack = true;
      const events = walk(mansion, ada, "l").filter(({ type }) => type !== "stirred");
      expect(events.map(({ type }) => type)).to.deep.equal(["moved", "snackEaten", "frightened", "chased"]);
      expect(ada).to.include({ courage: 20, fate: "inside" });
    });

    it("has a Ghost scare on every entry, and chase the player back", () => {
      const { mansion, ada } = enter(["...", "G..", "..E"], { rules });
      walk(mansion, ada, "ll");
      expect(ada).to.include({ row: 1, col: 1, courage: 130 });
    });

    it("lets nothing happen anew in the room that a player is chased into", () => {
      const { mansion, ada } = enter(["G..", "I..", "..E"], { rules });
      walk(mansion, ada, "l");
      const before = ada.courage;
      walk(mansion, ada, "u");
      expect(ada).to.include({ row: 1, col: 0, courage: before - 10 });
    });

    it("has a Ghoul lock the room behind whoever it chases out", () => {
      const { mansion, ada } = enter(["...", "U..", "..E"], { rules });
      const events = walk(mansion, ada, "l");
      expect(ada).to.include({ row: 1, col: 1, courage: 140 });
      expect(events.at(-1)!.message).to.equal(
        "The doors slam shut behind Ada. It doesn't seem like they can be reopened...",
      );
      expect(mansion.move(ada, "left")).to.include({ ok: false, code: "LOCKED" });
      expect(mansion.legalMoves(ada)).to.deep.equal(["right", "up", "down"]);
    });

    it("holds a Ghoul's lock against a second player, who keeps their move", () => {
      const { mansion, ada, ben } = enterTogether(["...", "U..", "..E"], { rules });
      mansion.move(ada, "left");
      expect(mansion.move(ben, "left")).to.include({ ok: false, code: "LOCKED" });
      expect(ben.courage).to.equal(150);
      expect(mansion.move(ben, "right").ok).to.equal(true);
    });

    it("gives each player one move a round, in any order", () => {
      const { mansion, ada, ben } = enterTogether(["...", "...", "..E"], { rules });
      must(mansion.move(ben, "up"));
      expect(mansion.move(ben, "down")).to.include({ ok: false, code: "NOT_YOUR_TURN" });
      expect(mansion.round).to.equal(1);
      must(mansion.move(ada, "left"));
      expect(mansion.round).to.equal(2);
    });

    it("gives each their own fate, and the explorers the win if anyone escapes", () => {
      const { mansion, ada, ben } = enterTogether(["...", "G.E", "..."], { rules, courage: 20 });
      mansion.move(ada, "right");
      walk(mansion, ben, "l");
      expect(mansion.winner).to.equal(null);
      expect(mansion.move(ada, "left")).to.include({ ok: false, code: "NOT_YOUR_TURN" });
      walk(mansion, ben, "l");
      expect([ada.fate, ben.fate, mansion.winner]).to.deep.equal(["escaped", "lost", "explorers"]);
    });
  });
}

describe("the mansion's classes", () => {
  it("changes courage only by snacks and monsters under the classic rules", () => {
    const { mansion, ada } = enter(["...", "...", "..E"], { rules: "classic" });
    const events = walk(mansion, ada, "lr".repeat(100));
    expect(ada.courage).to.equal(150);
    expect(new Set(events.map(({ type }) => type))).to.deep.equal(new Set(["moved"]));
  });

  it("has every monster greet with its name and kind", () => {
    for (const Kind of [Ghost, Ghoul, Poltergeist, Imp, Wraith]) {
      const monster = new Kind("Boris");
      expect(monster).to.be.instanceOf(Monster);
      expect(`${monster}`).to.include("Boris").and.include(Kind.name);
    }
  });

  it("makes a Ghoul a Ghost, with the same fright of 10", () => {
    expect(new Ghoul()).to.be.instanceOf(Ghost).and.include({ frightFactor: 10 });
    expect(new Ghost()).to.include({ frightFactor: 10 });
  });

  it("keeps fields behind getters and setters", () => {
    const { mansion, ada } = enter(["...", "U..", "..E"]);
    const room = mansion.roomAt(1, 0)!;
    for (const thing of [mansion, ada, room, room.monster!]) expect(Object.keys(thing)).to.deep.equal([]);
    room.monster!.frightFactor = 40;
    walk(mansion, ada, "l");
    expect(ada.courage).to.equal(110);
  });

  it("keeps courage an integer", () => {
    expect(() => new Player("Ada", 1.5)).to.throw(RangeError, "integer");
  });

  it("holds eight players and no more", () => {
    const mansion = new HauntedMansion();
    for (let count = 0; count < 8; count++) must(mansion.addPlayer(new Player(`Player ${count}`)));
    expect(mansion.addPlayer(new Player("Ninth"))).to.include({ ok: false, code: "ROOM_FULL" });
  });

  it("refuses a stranger, and a direction that is none", () => {
    const { mansion, ada } = enter(["...", "...", "..E"]);
    expect(mansion.move(new Player("Ben"), "up")).to.include({ ok: false, code: "NOT_SEATED" });
    expect(mansion.move(ada, "north" as any)).to.include({ ok: false, code: "INVALID" });
  });

  it("refuses settings with the cause, or throws it from the constructor", () => {
    expect(HauntedMansion.build({ size: 26 })).to.include({ ok: false, code: "INVALID" });
    expect(() => new HauntedMansion({ floorplan: ["...", "...", "..."] })).to.throw(RangeError, "no exit");
  });

  it("builds the same mansion from the same seed, and another from none", () => {
    const plan = (seed?: number) => new HauntedMansion({ seed }).floorplan;
    expect(plan(7)).to.deep.equal(plan(7)).and.not.deep.equal(plan(8));
    expect(plan()).to.not.deep.equal(plan());
  });
});
