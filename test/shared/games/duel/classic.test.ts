import { SPELLS } from "#shared/games/duel/catalogue.js";
import { duelGame } from "#shared/games/duel/game.js";
import { patchBetween } from "#shared/engine/protocol/patch.js";
import { Table } from "#shared/engine/room/table.js";
import { expect } from "chai";
import { Stage } from "./stage.js";

const good = SPELLS.filter(({ evilness }) => evilness < 7);
const evil = SPELLS.filter(({ evilness }) => evilness >= 7);
const classic = (options = {}) => new Stage({ rules: "classic", ...options });

describe("a classic duel", () => {
  it("starts with the first hero, no spells known, and the whole catalogue on offer for good", () => {
    const duel = classic();
    expect(duel.actor).to.equal("hero1");
    expect(duel.person("enemy1")).to.deep.include({ side: "enemy", health: 100, spells: [] });
    duel.learn("hero1", good[0]!.id);
    expect(duel.board.tome.map(({ id }) => id)).to.eql(SPELLS.map(({ id }) => id));
  });

  it("changes health only by an attack's power, whatever the spell does under the standard rules", () => {
    for (const spell of SPELLS) {
      const duel = classic({ neutrals: 1 });
      duel.pass(2);
      duel.learn("neutral1", spell.id);
      for (let cast = 0; cast < 2; cast++) {
        duel.pass(2);
        expect(duel.attack("neutral1", "hero1")).to.equal("ok");
      }
      duel.pass(12);
      expect(Object.values(duel.board.people).map(({ health }) => health)).to.eql([100 - 2 * spell.power, 100, 100]);
    }
  });

  it("goes on for as long as nobody dies", () => {
    const duel = classic();
    duel.pass(1000);
    expect(duel.state.turn).to.deep.include({ number: 1001, seatIds: ["hero1"] });
  });

  it("changes two values on the board with an attack, and nothing that is secret", () => {
    const duel = classic({ health: 1_000_000 });
    duel.learn("hero1", good[0]!.id);
    duel.pass();
    const { board, table } = duel;
    const { secret } = table.record;
    duel.attack("hero1", "enemy1");
    expect(patchBetween(board, duel.board).map(({ path }) => path)).to.eql(["/people/enemy1/health", "/turnNumber"]);
    expect(table.record.secret).to.eql(secret);
  });

  it("ends when a side has nobody alive, and records the neutrals who lived", () => {
    const duel = classic({ health: 1, neutrals: 2 });
    duel.learn("hero1", good[0]!.id);
    duel.learn("enemy1", evil[0]!.id);
    duel.pass(2);
    duel.attack("hero1", "neutral1");
    expect(duel.board).to.include({ numPeople: 3, status: "It's currently a tie!", survivingNeutrals: null });
    duel.attack("enemy1", "hero1");
    expect(duel.state.result).to.eql({ winner: "enemy", reason: "defeat", winners: ["enemy1", "neutral2"] });
    expect(duel.board).to.deep.include({
      status: "The enemies are currently winning!",
      currentlyBattlingHeroes: 0,
      currentlyBattlingEnemies: 1,
      survivingNeutrals: ["neutral2"],
    });
    const won = ["neutral1", "neutral2", "enemy1"].map((seatId) => duelGame.hasWon!(duel.board, seatId));
    expect(won).to.eql([false, true, undefined]);
  });

  it("alternates uneven sides, puts neutrals last, and skips the dead", () => {
    const duel = classic({ heroes: 3, enemies: 2, neutrals: 1 });
    duel.resign("hero2");
    const turns = Array.from({ length: 6 }, () => [duel.actor, duel.pass()][0]);
    expect(turns).to.eql(["hero1", "enemy1", "enemy2", "hero3", "neutral1", "hero1"]);
    expect(duel.state.turn!.number).to.equal(7);
  });
});

for (const rules of ["classic", "standard"]) {
  describe(`a ${rules} duel's room`, () => {
    const order = ["hero1", "enemy1", "hero2", "enemy2"];
    const teams = () => new Stage({ rules, heroes: 2, enemies: 2 }).arrange({}, { order });

    it("answers INVALID, naming the field, for an id that does not exist", () => {
      const duel = teams();
      for (const id of ["nobody", "__proto__", "constructor", ""]) {
        const messages = [
          [duel.attack("hero1", id), duel.last.message],
          [duel.attack("hero1", "enemy1", id), duel.last.message],
          [duel.learn("hero1", id), duel.last.message],
        ].map(([code, message]) => `${code} ${message.split(":")[0]}`);
        expect(messages).to.eql(["INVALID targetId", "INVALID spellId", "INVALID spellId"]);
      }
    });

    it("gives the fixed codes for real ids, and changes nothing", () => {
      const duel = teams();
      duel.resign("enemy2");
      const before = duel.table.record;
      expect(duel.attack("hero1", "hero2", evil[0]!.id)).to.equal("FRIENDLY_FIRE");
      expect(duel.attack("hero1", "hero1")).to.equal("FRIENDLY_FIRE");
      expect(duel.attack("hero1", "enemy2")).to.equal("TARGET_DEAD");
      expect(duel.attack("hero1", "enemy1")).to.equal("NO_SPELLS");
      for (const { id } of SPELLS) expect(duel.attack("hero1", "enemy1", id)).to.equal("SPELL_NOT_LEARNED");
      for (const { id } of evil) expect(duel.learn("hero1", id)).to.equal("WRONG_ALIGNMENT");
      expect(duel.act("enemy1", "pass")).to.equal("NOT_YOUR_TURN");
      expect(duel.table.record).to.equal(before);
    });

    it("refuses a known spell, and a sixth", () => {
      const duel = teams();
      for (let known = 1; known <= 5; known++) {
        const { id } = duel.board.tome.find(({ id }) => duel.learn("hero1", id) === "ok")!;
        duel.pass(3);
        expect(duel.learn("hero1", id)).to.equal(known < 5 ? "ALREADY_KNOWN" : "SPELLBOOK_FULL");
      }
    });

    it("tells a dead attacker so before anything else, the turn included", () => {
      const duel = teams();
      duel.resign("hero2");
      expect(duel.attack("hero2", "hero1", "nothing")).to.equal("ATTACKER_DEAD");
      expect(duel.last.message).to.equal("Cannot attack. You are dead!");
      expect(duel.act("hero2", "pass")).to.equal("NOT_YOUR_TURN");
    });

    it("plays on without whoever resigns, moving the turn on only if it was theirs", () => {
      const duel = teams();
      duel.resign("enemy2");
      expect(duel.state.turn).to.deep.include({ number: 1, seatIds: ["hero1"] });
      expect(duel.board).to.include({ numPeople: 3, status: "The heroes are currently winning!" });
      duel.resign("hero1");
      expect(duel.state.turn).to.deep.include({ number: 2, seatIds: ["enemy1"] });
      expect(duel.resign("hero1")).to.equal("ALREADY_OUT");
      duel.resign("enemy1");
      expect(duel.state.result).to.eql({ winner: "hero", reason: "resignation", winners: ["hero1", "hero2"] });
    });

    it("passes a missed turn, and takes the third in a row as a forfeit", () => {
      const duel = new Stage({ rules }).arrange({}, { order: ["hero1", "enemy1"] });
      for (let turnNumber = 1; turnNumber <= 5; turnNumber++) duel.table.run({ type: "timeOut", turnNumber }, 0);
      expect(duel.state.result).to.eql({ winner: "enemy", reason: "forfeit", winners: ["enemy1"] });
    });
  });
}

describe("a duel's options", () => {
  const open = (options: Record<string, unknown>): any => Table.open(duelGame, "host", options);

  it("seat 1 to 4 a side, evenly or not, and up to 2 neutrals", () => {
    expect(open({}).table.state.capacity).to.eql({ hero: 1, enemy: 1, neutral: 0 });
    expect(open({ teamSize: 4, enemies: 1, neutrals: 2 }).table.state.capacity).to.eql({
      hero: 4,
      enemy: 1,
      neutral: 2,
    });
  });

  it("are refused by name", () => {
    const bad = { teamSize: 5, heroes: 0, enemies: 1.5, neutrals: 3, health: 1_000_001, rules: "house" };
    for (const [name, value] of Object.entries(bad))
      expect(open({ [name]: value }).message).to.include(`options.${name}:`);
  });
});
