import { readFileSync } from "node:fs";
import icons from "@iconify-json/game-icons/icons.json" with { type: "json" };
import type { DuelPerson, Effect } from "#shared/games/duel/board.js";
import { OPENING, SPELLS, standardTerms } from "#shared/games/duel/catalogue.js";
import { expect } from "chai";
import { Stage, card } from "./stage.js";

const terms = { mostMana: 10, manaPerTurn: 2, restMana: 1, prayerHealth: 3, bloodPrice: 3, duskRound: 20, duskStep: 2 };
type Changes = Partial<DuelPerson>;

/** One against one at 50 health and 4 mana, with `first` to move. */
function facing(hero: Changes, enemy: Changes = {}, first = "hero1") {
  const people = { hero1: { health: 50, mana: 4, ...hero }, enemy1: { health: 50, mana: 4, ...enemy } };
  return new Stage().arrange(people, { terms, order: first === "hero1" ? ["hero1", "enemy1"] : ["enemy1", "hero1"] });
}

/** The position just after the hero has hit for 10 with a free spell of this effect. */
function afterCasting(effect: Effect, hero: Changes = {}, enemy: Changes = {}) {
  const duel = facing({ ...hero, spells: [card("cast", 1, effect), ...(hero.spells ?? [])] }, enemy);
  expect(duel.attack("hero1", "enemy1")).to.equal("ok");
  return duel;
}

describe("the duel's catalogue", () => {
  it("has at least 12 spells a side, each with an id of its own and a picture that exists", () => {
    expect(SPELLS.filter(({ evilness }) => evilness < 7)).to.have.length.of.at.least(12);
    expect(SPELLS.filter(({ evilness }) => evilness >= 7)).to.have.length.of.at.least(12);
    expect(new Set(SPELLS.map(({ id }) => id)).size).to.equal(SPELLS.length);
    expect(SPELLS.filter(({ icon }) => !(icon in icons.icons))).to.eql([]);
  });

  it("is what docs/duel.md lists", () => {
    const page = readFileSync(new URL("../../../../docs/duel.md", import.meta.url), "utf8").replace(/ +/g, " ");
    for (const { name, cost, power, effect, description } of SPELLS) {
      expect(page.includes(`| ${name} | ${cost} | ${power} | ${effect ? `${description} ` : ""}|`), name).to.equal(
        true,
      );
    }
  });
});

describe("a standard duel", () => {
  it("draws the first side by chance, and makes amends in mana to whoever is second", () => {
    const duels = Array.from({ length: 12 }, (_, seed) => new Stage({ seed, heroes: 3, enemies: 1 }));
    expect([...new Set(duels.map((duel) => duel.actor))]).to.have.members(["hero1", "enemy1"]);
    for (const duel of duels) {
      const mana = duel.board.order.map((seatId) => duel.person(seatId).mana);
      expect(mana).to.eql([OPENING.mana, OPENING.mana + OPENING.amendsMana, OPENING.mana, OPENING.mana]);
    }
  });

  it("gives more mana to each enemy but the first, if they face a team under the standard rules", () => {
    const mana = (options: object) => {
      const duels = Array.from({ length: 12 }, (_, seed) => new Stage({ seed, enemies: 3, ...options }));
      const duel = duels.find(({ actor }) => actor === "hero1")!;
      return duel.board.order.map((seatId) => `${seatId} ${duel.person(seatId).mana}`).join(", ");
    };
    expect(mana({ heroes: 2, neutrals: 1 })).to.equal("hero1 1, enemy1 4, hero2 1, enemy2 2, enemy3 2, neutral1 1");
    expect(mana({ heroes: 1 })).to.equal("hero1 1, enemy1 4, enemy2 1, enemy3 1");
    expect(mana({ heroes: 2, rules: "classic" })).to.equal("hero1 0, enemy1 0, hero2 0, enemy2 0, enemy3 0");
  });

  it("teaches only what is face up, and turns up another of that side in its place", () => {
    const duel = facing({});
    const before = duel.board.tome;
    const hidden = SPELLS.find(({ id, evilness }) => evilness < 7 && !before.some((shown) => shown.id === id))!;
    expect(duel.learn("hero1", hidden.id)).to.equal("NOT_IN_TOME");
    duel.learn("hero1", before[0]!.id);
    expect(duel.board.tome[0]!.id).not.to.equal(before[0]!.id);
    expect(duel.board.tome.slice(1)).to.eql(before.slice(1));
  });

  it("keeps three different spells a side face up after the decks have run out", () => {
    const duel = new Stage({ heroes: 4, enemies: 4, neutrals: 2 });
    let learned = 0;
    for (let turn = 0; turn < 60; turn++) {
      const { actor } = duel;
      if (duel.board.tome.some(({ id }) => duel.learn(actor, id) === "ok")) learned++;
      else duel.pass();
      expect(duel.board.tome.map(({ evilness }) => evilness < 7)).to.eql([true, true, true, false, false, false]);
      expect(new Set(duel.board.tome.map(({ id }) => id)).size).to.equal(6);
    }
    expect(learned).to.be.above(SPELLS.length);
  });

  it("charges a spell's cost, and gives mana at the end of the turn, up to the limit", () => {
    const duel = facing({ spells: [card("dear", 1, null, 5), card("cheap", 1, null, 3)] }, { mana: 9 });
    expect(duel.attack("hero1", "enemy1", "dear")).to.equal("NOT_ENOUGH_MANA");
    duel.attack("hero1", "enemy1", "cheap");
    duel.pass();
    expect([duel.person("hero1").mana, duel.person("enemy1").mana]).to.eql([4 - 3 + 2, 10]);
  });

  it("leaves a cast spell spent until its caster rests", () => {
    const duel = facing({ spells: [card("jab", 1)] });
    duel.attack("hero1", "enemy1");
    duel.pass();
    expect(duel.attack("hero1", "enemy1")).to.equal("SPELL_SPENT");
    duel.pass(2);
    expect(duel.attack("hero1", "enemy1")).to.equal("ok");
  });

  it("gives more mana for a rest, and to heroes alone health, up to what they began with", () => {
    const duel = facing({ health: 96 });
    duel.pass(2);
    expect(duel.person("hero1")).to.include({ health: 99, mana: 7 });
    expect(duel.person("enemy1")).to.include({ health: 50, mana: 7 });
    duel.pass();
    expect(duel.person("hero1").health).to.equal(100);
  });

  it("lets an enemy pay for missing mana in health, but not with their life", () => {
    const spells = [card("dear", 9, null, 6)];
    const duel = facing({}, { spells, health: 7 }, "enemy1");
    duel.attack("enemy1", "hero1");
    expect(duel.person("enemy1")).to.include({ health: 1, mana: 2 });
    expect(facing({}, { spells, health: 6 }, "enemy1").attack("enemy1", "hero1")).to.equal("NOT_ENOUGH_MANA");
  });

  it("takes exactly a spell's power from its target in the turn of the attack", () => {
    for (const spell of SPELLS) {
      const duel = new Stage({ neutrals: 1 });
      duel.arrange({ neutral1: { spells: [spell], mana: 10 } }, { order: ["neutral1", "hero1", "enemy1"] });
      duel.attack("neutral1", "hero1");
      expect(duel.person("hero1").health, spell.id).to.equal(100 - spell.power);
    }
  });

  it("ends stalling with a dusk that grows each round", () => {
    const duel = facing({});
    duel.pass(2 * 19);
    expect(duel.last.events.at(-1).type).to.equal("duskFell");
    duel.pass(4);
    expect(duel.person("enemy1").health).to.equal(50 - 2 - 4);
  });

  it("ends, even with a million health and nobody attacking", () => {
    const duel = new Stage({ health: 1_000_000 });
    for (let turn = 0; turn < 2 * (standardTerms(1_000_000).duskRound + 12) && duel.state.turn; turn++) duel.pass();
    expect(duel.state.result).to.include({ reason: "defeat" });
  });

  it("is won by the last blow before a burn can kill whoever struck it", () => {
    const conditions = [{ kind: "burn" as const, amount: 9, turns: 1 }];
    const duel = facing({ spells: [card("jab", 1)], health: 1, conditions }, { health: 10 });
    duel.attack("hero1", "enemy1");
    expect(duel.state.result).to.include({ winner: "hero" });
    expect(duel.person("hero1").health).to.equal(1);
  });
});

describe("a spell's effect", () => {
  const healthAfterEachRound = (duel: Stage, seatId: string) => {
    return [1, 2, 3].map(() => (duel.pass(2), duel.person(seatId).health));
  };

  it("burn hurts at the end of each of the target's turns, and can kill", () => {
    const burn = { kind: "burn", amount: 4, turns: 2 } as const;
    expect(healthAfterEachRound(afterCasting(burn), "enemy1")).to.eql([36, 32, 32]);
    const duel = afterCasting(burn, {}, { health: 13 });
    duel.pass();
    expect(duel.state.result).to.eql({ winner: "hero", reason: "defeat", winners: ["hero1"] });
  });

  it("doom strikes once, when its turns have run out", () => {
    expect(healthAfterEachRound(afterCasting({ kind: "doom", amount: 15, turns: 2 }), "enemy1")).to.eql([40, 25, 25]);
  });

  it("renew heals at the end of each of the caster's turns, from this one on", () => {
    const duel = afterCasting({ kind: "renew", amount: 5, turns: 2 });
    expect(duel.person("hero1").health).to.equal(55);
    expect(healthAfterEachRound(duel, "hero1")).to.eql([55 + 5 + 3, 66, 69]);
  });

  it("silence forbids attacks for one turn", () => {
    const duel = afterCasting({ kind: "silence", amount: 0, turns: 1 }, {}, { spells: [card("jab", 9)] });
    expect(duel.attack("enemy1", "hero1")).to.equal("SILENCED");
    duel.pass(2);
    expect(duel.attack("enemy1", "hero1")).to.equal("ok");
  });

  it("a ward strikes back until its bearer's next turn, unless they fall", () => {
    const warded = (health = 50) =>
      afterCasting({ kind: "ward", amount: 8, turns: 1 }, { health }, { spells: [card("jab", 9)] });
    const [struck, expired, fallen] = [warded(), warded(), warded(10)];
    expired.pass(2);
    const health = [struck, expired, fallen].map(
      (duel) => (duel.attack("enemy1", "hero1"), duel.person("enemy1").health),
    );
    expect(health).to.eql([32, 40, 40]);
    expect(struck.person("hero1").health).to.equal(40);
  });

  it("mend heals the most wounded ally who is alive, and drain the caster", () => {
    for (const [kind, expected] of [
      ["mend", [50, 26, 0]],
      ["drain", [56, 20, 0]],
    ] as const) {
      const spells = [card("cast", 1, { kind, amount: 6 })];
      const people = {
        hero1: { spells, health: 50 },
        hero2: { health: 20 },
        hero3: { health: 0 },
        enemy1: { health: 15 },
      };
      const duel = new Stage({ heroes: 3 }).arrange(people, { order: ["hero1", "enemy1", "hero2", "hero3"] });
      duel.attack("hero1", "enemy1");
      expect(["hero1", "hero2", "hero3"].map((seatId) => duel.person(seatId).health)).to.eql(expected);
    }
  });

  it("cleanse halves burn and doom", () => {
    const conditions = [
      { kind: "burn" as const, amount: 5, turns: 2 },
      { kind: "doom" as const, amount: 20, turns: 1 },
    ];
    expect(afterCasting({ kind: "cleanse" }, { conditions }).person("hero1").health).to.equal(50 - 2 - 10);
  });

  it("inspire gives mana, and steal takes what the target has", () => {
    expect(afterCasting({ kind: "inspire", amount: 3 }).person("hero1").mana).to.equal(4 + 3 + 2);
    const duel = afterCasting({ kind: "steal", amount: 2 }, {}, { mana: 1 });
    expect([duel.person("hero1").mana, duel.person("enemy1").mana]).to.eql([4 + 1 + 2, 0]);
  });

  it("rekindle readies every spell but itself", () => {
    const duel = afterCasting({ kind: "rekindle" }, { spells: [card("jab", 1)], spent: ["jab"] });
    expect(duel.person("hero1").spent).to.eql(["cast"]);
  });

  it("bind spends the target's strongest ready spell", () => {
    const spells = [card("weak", 9, null, 0, 1), card("fair", 9, null, 0, 5), card("strong", 9, null, 0, 9)];
    expect(afterCasting({ kind: "bind" }, {}, { spells, spent: ["strong"] }).person("enemy1").spent).to.eql([
      "strong",
      "fair",
    ]);
  });
});
