import { expect } from "chai";
import { looksLikeAny } from "#shared/engine/core/names.js";
import { plainLine } from "#shared/engine/core/text.js";
import { compileGame } from "#shared/engine/define/compile.js";
import { distinctName } from "#shared/engine/room/distinct-names.js";
import { withoutNames } from "#shared/engine/room/erased-names.js";
import { emptiestSide } from "#shared/engine/room/seats.js";
import { Table } from "#shared/engine/room/table.js";
import { GAMES } from "#shared/games/index.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { must } from "../../support/table.js";

describe("names", () => {
  it("are empty if they would show nothing", () => {
    for (const blank of [
      "\u3164",
      "\u2800",
      "\uffa0\u115f\u1160",
      "\u200d\u2060",
      "\u00ad \ufe0f",
      "\u0301",
      "\u{e0041}",
    ])
      expect(plainLine(blank), JSON.stringify(blank)).to.equal("");
  });

  it("lose a tall stack of accents, and keep what languages need", () => {
    expect(plainLine(`a${"\u0301".repeat(50)}b`)).to.equal(`a${"\u0301".repeat(4)}b`);
    expect(plainLine(`a${"\u0301\u200d".repeat(50)}b`).match(/\u0301/g)).to.have.length(4);
    for (const word of ["Nguyễn".normalize("NFD"), "น้ำที่", "हिन्दी", "שָׁלוֹם", "သင်္ဘော", "1️⃣"])
      expect(plainLine(word)).to.equal(word);
  });

  it("look alike whatever their case, spacing, accents or alphabet", () => {
    const alike = {
      Ada: ["ADA", "\u0410d\u0430", "A d\u200da", "Ａｄａ", "𝐀𝐝𝐚", "Adá"],
      Ian: ["lan", "1an", "ian", "IAN"],
      Kal: ["KaI", "KAL"],
      modem: ["rnodern", "M0DEM"],
      вова: ["ВОВА", "вoва"],
      ava: ["a\u03bda"],
    };
    for (const [name, others] of Object.entries(alike))
      for (const other of others) expect(looksLikeAny(other, [name]), other).to.equal(true);
    for (const [one, other] of [
      ["Ada", "Ava"],
      ["Kai", "Kal"],
      ["Ada", "Ada 2"],
      ["कमल", "कोमल"],
      ["名前", "名人"],
    ])
      expect(looksLikeAny(one!, [other!]), one).to.equal(false);
  });

  it("stay within their length when a number is added", () => {
    const name = "x".repeat(40);
    expect(distinctName({ playerId: "b", name }, [{ playerId: "a", name }])).to.equal(`${"x".repeat(36)} (2)`);
  });

  it("differ from those of people who were removed or have left the match, which may yet be erased", () => {
    const game = compileGame({
      id: "porch",
      seats: { guest: { min: 1, max: 3 } },
      setup: () => ({}),
      turn: () => ({ number: 0, seatIds: ["guest1"] }),
      actions: { wait: { run() {} } },
      board: () => ({}),
      join() {},
      leave() {},
    });
    const { table } = must(Table.open(game, "host"));
    const sit = (playerId: string, name: string) => {
      must(table.run({ type: "sit", player: { playerId, name }, side: "guest" }, 0));
      return Object.values(table.state.seats).find((seat) => seat.playerId === playerId)?.name;
    };
    sit("host", "Bo");
    sit("removed", "Sam");
    must(table.run({ type: "removePlayer", playerId: "host", seatId: "guest2" }, 0));
    expect(sit("leaver", "Sam")).to.equal("Sam (2)");
    must(table.run({ type: "rename", player: { playerId: "leaver", name: "Sam" } }, 0));
    expect(table.state.seats.guest2?.name).to.equal("Sam (2)");
    for (const playerId of ["leaver", "host"]) must(table.run({ type: "ready", playerId }, 0));
    must(table.run({ type: "resign", playerId: "leaver" }, 0));
    expect(sit("latecomer", "Sam")).to.equal("Sam (3)");
  });

  it("are erased from sentences, values, keys and patches, and leave other names and code words alone", () => {
    const before = {
      seats: [{ name: "hero", side: "hero" }],
      scores: { "A/b": 1 },
      patch: [
        { op: "replace", path: "/scores/A~1b", value: 2 },
        { op: "replace", path: "/seats/0/name", value: "hero" },
      ],
      message: "A/b's spell hits A/b Junior, and the heroes win.",
    };
    expect(withoutNames(before, ["hero", "A/b"], ["A/b Junior"])).to.eql({
      seats: [{ name: "Former player", side: "hero" }],
      scores: { "Former player": 1 },
      patch: [
        { op: "replace", path: "/scores/Former player", value: 2 },
        { op: "replace", path: "/seats/0/name", value: "Former player" },
      ],
      message: "Former player's spell hits A/b Junior, and the heroes win.",
    });
  });

  it("are erased without harm to a mark or a row of a map that reads the same", () => {
    expect(withoutNames({ name: "X", cells: ["X", "O"] }, ["X"], [])).to.eql({
      name: "Former player",
      cells: ["X", "O"],
    });

    const { table } = must(Table.open(mansionGame, "a", { floorplan: ["...", "...", "..E"] }));
    must(table.run({ type: "sit", player: { playerId: "a", name: "..." }, side: "explorer" }, 0));
    must(table.run({ type: "sit", player: { playerId: "b", name: "Bram" }, side: "explorer" }, 0));
    for (const playerId of ["a", "b"]) must(table.run({ type: "ready", playerId }, 0));
    must(table.run({ type: "eraseName", playerId: "a" }, 0));
    must(table.run({ type: "resign", playerId: "a" }, 0));
    expect(table.state.seats.explorer1?.name).to.equal("Former player");
    expect(table.legalActions("explorer2")).to.not.be.empty;
  });

  for (const game of GAMES) {
    it(`are erased from all that a running ${game.id} shows or keeps`, () => {
      const { table } = must(Table.open(game, "0"));
      for (const [at, name] of ["Olga", "Bram"].entries())
        must(table.run({ type: "sit", player: { playerId: `${at}`, name }, side: emptiestSide(table.state) }, 0));
      for (const playerId of ["0", "1"]) must(table.run({ type: "ready", playerId }, 0));
      must(table.run({ type: "eraseName", playerId: "0" }, 0));
      const kept = JSON.stringify([table.state, table.record.secret.match]);
      expect([table.state.phase, kept.includes("Olga"), kept.includes("Bram")]).to.eql(["playing", false, true]);
    });
  }

  for (const name of ["wolf", "Wolf", "Red", "Red Dragon", "Seer", "ada"]) {
    it(`are erased from a running match, and a role, a side, a card or an id that is also "${name}" stays`, () => {
      const stateWith = (first: string) => ({
        people: [
          { name: first, playerId: "ada", role: "Wolf" },
          { name: "Bram", playerId: "Bram", role: "Seer" },
        ],
        scores: { [first]: 1, Bram: 2 },
        cards: [{ name: "wolf" }, { name: "Red Dragon" }],
        flags: { Red: 1, Blue: 2 },
        lead: "Red",
        news: `${first} goes first.`,
      });
      const game = compileGame({
        id: "village",
        seats: { Red: 1, Blue: 1 },
        setup: () => stateWith(name),
        turn: () => ({ number: 0, seatIds: ["Blue1"] }),
        actions: { wait: { run() {} } },
        board: (state: unknown) => state,
      });
      const { table } = must(Table.open(game, "ada"));
      must(table.run({ type: "sit", player: { playerId: "ada", name }, side: "Red" }, 0));
      must(table.run({ type: "sit", player: { playerId: "Bram", name: "Bram" }, side: "Blue" }, 0));
      for (const playerId of ["ada", "Bram"]) must(table.run({ type: "ready", playerId }, 0));
      must(table.run({ type: "eraseName", playerId: "ada" }, 0));
      must(table.run({ type: "act", playerId: "Bram", action: { event: "wait", payload: {} } }, 0));
      expect(table.state.board).to.eql(stateWith("Former player"));
      expect(table.state.seats.Red1).to.include({ playerId: "ada", name: "Former player", side: "Red" });
    });
  }
});
