import { UNITS, UPGRADES, findUnit } from "#shared/games/skirmish/army/catalogue.js";
import { expect } from "chai";
import { stage } from "./stage.js";

const diceOf = (id: string) => findUnit(id)!.dice;

/** A test for each entry of the catalogue that claims an effect, by its id. */
const EFFECTS: Record<string, Record<string, () => void>> = {
  pikeman: {
    "ripostes against a foe next to it, unless it is killed or shot from afar"() {
      const wounded = (attacker: string, health: number) => {
        const { roll, set, lost } = stage({ [attacker]: "goblin", A1: "pikeman", I9: "scout" });
        set("A1", { health });
        roll(attacker, "A1", 1);
        return lost(attacker);
      };
      expect([wounded("A2", 2), wounded("A2", 1), wounded("A3", 2)]).to.deep.equal([1, 0, 0]);
    },
    "wins with a riposte that fells the last foe"() {
      const { roll, set, skirmish } = stage({ A2: "orc", A1: "pikeman" });
      set("A2", { health: 1 });
      roll("A2", "A1");
      expect(skirmish.verdict).to.deep.equal({ winner: "hero", reason: "elimination" });
    },
  },
  ranger: {
    "rolls 2 more dice unless it has moved"() {
      expect(stage({ A1: "ranger", A4: "orc" }).roll("A1", "A4").rolls).to.have.length(diceOf("ranger") + 2);
      const { move, roll } = stage({ A1: "ranger", A4: "orc" });
      move("A1", "A2");
      expect(roll("A1", "A4").rolls).to.have.length(diceOf("ranger"));
    },
  },
  knight: {
    "rolls 3 more dice after moving"() {
      expect(stage({ A1: "knight", A2: "orc" }).roll("A1", "A2").rolls).to.have.length(diceOf("knight"));
      const { move, roll } = stage({ A1: "knight", A4: "orc" });
      move("A1", "A3");
      expect(roll("A1", "A4").rolls).to.have.length(diceOf("knight") + 3);
    },
  },
  wizard: { "learns spells": () => learns("wizard", "glimmer") },
  captain: {
    "gives friends within 2 steps 1 quality, once, while it lives"() {
      const hitOn = (others: Record<string, string>, health = 1) => {
        const { roll, set } = stage({ A1: "archer", D1: "orc", ...others });
        set(Object.keys(others)[0]!, { health });
        return roll("A1", "D1").hitOn;
      };
      expect(hitOn({ A3: "captain" })).to.equal(3);
      expect(hitOn({ A3: "captain", A2: "captain" })).to.equal(3);
      expect(hitOn({ A4: "captain" })).to.equal(2);
      expect(hitOn({ A3: "captain" }, 0)).to.equal(2);
    },
    "inspires neither itself nor a foe"() {
      expect(stage({ A1: "captain", A2: "skeleton" }).roll("A1", "A2").hitOn).to.equal(5);
      expect(stage({ A2: "skeleton", A1: "captain" }).roll("A2", "A1").hitOn).to.equal(2);
    },
  },
  priestess: {
    "mends friends within 2 steps after each round"() {
      const { set, endRound, unit } = stage({ A1: "priestess", A3: "scout", A4: "scout", B1: "orc" });
      for (const id of ["A3", "A4", "B1"]) set(id, { health: 1 });
      endRound();
      expect(["A3", "A4", "B1"].map((id) => unit(id).health)).to.deep.equal([2, 1, 1]);
    },
    "learns spells": () => learns("priestess", "glimmer"),
  },
  griffin: { "flies over rocks and foes": () => flies("griffin", "orc") },
  treant: { "counts as 2 units at a beacon": () => outweighs("treant") },
  orc: {
    "rolls 3 more dice against Heroes and Monsters"() {
      const dice = (target: string) => stage({ A1: "orc", A2: target }).roll("A1", "A2").rolls.length - diceOf("orc");
      expect(["captain", "treant", "knight", "militia"].map(dice)).to.deep.equal([3, 3, 0, 0]);
    },
  },
  wraith: {
    "flies over rocks and foes": () => flies("wraith", "militia"),
    "pierces 2 defense"() {
      expect(stage({ A1: "wraith", A2: "captain" }).roll("A1", "A2").saveOn).to.equal(3);
    },
  },
  vampire: {
    "regains 1 health when it wounds"() {
      const healthAfter = (face: number) => {
        const { set, roll, unit } = stage({ A1: "vampire", A2: "treant" });
        set("A1", { health: 1 });
        roll("A1", "A2", face);
        return unit("A1").health;
      };
      expect([healthAfter(1), healthAfter(8)]).to.deep.equal([2, 1]);
    },
  },
  warlock: { "learns spells": () => learns("warlock", "evil-eye") },
  warlord: {
    "gives friends within 2 steps 3 dice"() {
      const dice = (at: string) => stage({ A1: "wolf", B1: "scout", [at]: "warlord" }).roll("A1", "B1").rolls.length;
      expect([dice("A3"), dice("A4")]).to.deep.equal([diceOf("wolf") + 3, diceOf("wolf")]);
    },
  },
  lich: {
    "gives friends within 2 steps 1 defense"() {
      const saveOn = (at: string) => stage({ B1: "militia", A1: "wolf", [at]: "lich" }).roll("B1", "A1").saveOn;
      expect([saveOn("A3"), saveOn("A4")]).to.deep.equal([3, 2]);
    },
    "learns spells": () => learns("lich", "evil-eye"),
  },
  troll: {
    "regains 2 health after each round, but not above its full health or from death"() {
      const { set, endRound, unit, lost } = stage({ A1: "troll", A2: "troll", A3: "troll", I9: "scout" });
      set("A1", { health: 1 });
      set("A2", { health: unit("A2").health - 1 });
      set("A3", { health: 0, ready: false });
      endRound();
      expect([unit("A1").health, lost("A2"), unit("A3").health]).to.deep.equal([3, 0, 0]);
    },
  },
  dragon: {
    "blasts the foes next to a target that it wounds"() {
      const lostAfter = (face: number) => {
        const { roll, lost } = stage({ A1: "dragon", A3: "scout", B3: "scout", B4: "scout", A4: "orc" });
        roll("A1", "A3", face);
        return ["A3", "B3", "B4", "A4"].map(lost);
      };
      expect(lostAfter(1)).to.deep.equal([1, 1, 0, 0]);
      expect(lostAfter(8)).to.deep.equal([0, 0, 0, 0]);
    },
    "takes 1 quality from foes next to it, and gives its friends nothing"() {
      expect(stage({ A1: "captain", A2: "dragon" }).roll("A1", "A2").hitOn).to.equal(4);
      expect(stage({ A1: "archer", A3: "dragon" }).roll("A1", "A3").hitOn).to.equal(2);
      expect(stage({ A1: "goblin", A2: "dragon", C1: "scout" }).roll("A1", "C1").hitOn).to.equal(2);
    },
  },

  "keen-blade": {
    "adds 1 quality, even to a Hero"() {
      expect(stage({ A1: "captain+keen-blade", A2: "orc" }).roll("A1", "A2", 6).damage).to.equal(1);
    },
  },
  shield: {
    "adds 1 defense, even to a Hero"() {
      const { roll } = stage({ A1: "skeleton", A2: "captain+shield" });
      const misses = Array(diceOf("skeleton") - 1).fill(8);
      expect(roll("A1", "A2", 1, ...misses, 6)).to.deep.include({ saves: [6], damage: 0 });
    },
  },
  elixir: {
    "adds 2 health"() {
      const { roll, unit } = stage({ A1: "skeleton", A2: "scout+elixir" });
      roll("A1", "A2", 1, 1, 1);
      expect(unit("A2").health).to.equal(findUnit("scout")!.health + 2 - 3);
    },
  },
  "twin-axes": {
    "adds 2 dice"() {
      expect(stage({ A1: "militia+twin-axes", A2: "orc" }).roll("A1", "A2").rolls).to.have.length(
        diceOf("militia") + 2,
      );
    },
  },
  "swift-boots": {
    "adds a step"() {
      expect(stage({ A1: "militia+swift-boots", I9: "orc" }).move("A1", "A4").ok).to.equal(true);
    },
  },
  "long-reach": {
    "adds 1 range"() {
      expect(stage({ A1: "militia+long-reach", A3: "orc" }).attack("A1", "A3").ok).to.equal(true);
    },
  },
  warhammer: {
    "pierces 1 defense"() {
      expect(stage({ A1: "militia+warhammer", A2: "troll" }).roll("A1", "A2").saveOn).to.equal(3);
    },
  },
  "war-horn": {
    "adds 2 dice after moving, on top of a unit's own charge"() {
      const { move, roll } = stage({ A1: "knight+war-horn", A3: "orc" });
      move("A1", "A2");
      expect(roll("A1", "A3").rolls).to.have.length(diceOf("knight") + 5);
    },
  },
  "silver-stake": {
    "adds 3 dice against a Monster"() {
      const { roll } = stage({ A1: "militia+silver-stake", A2: "troll" });
      expect(roll("A1", "A2").rolls).to.have.length(diceOf("militia") + 3);
    },
  },
  "spiked-armor": {
    "wounds a foe that attacks from next to it"() {
      const { roll, lost } = stage({ A1: "orc", A2: "militia+spiked-armor" });
      roll("A1", "A2");
      expect(lost("A1")).to.equal(1);
    },
  },
  "healing-charm": {
    "gives back 1 health after each round"() {
      const { set, endRound, unit } = stage({ A1: "militia+healing-charm", I9: "orc" });
      set("A1", { health: 1 });
      endRound();
      expect(unit("A1").health).to.equal(2);
    },
  },
  banner: { "counts as 2 units at a beacon": () => outweighs("militia+banner") },
  wings: {
    "fly over rocks and foes": () => flies("militia+wings", "orc"),
    "add a step"() {
      expect(stage({ A1: "militia+wings", I9: "orc" }).move("A1", "A4").ok).to.equal(true);
    },
  },
  spellbook: {
    "makes a caster of any unit": () => learns("militia+spellbook", "glimmer"),
    "adds 1 to the range of a caster's spells"() {
      const { set, attack } = stage({ A1: "wizard+spellbook", A5: "orc" });
      set("A1", { spells: ["sun-spear"] });
      expect(attack("A1", "A5", "sun-spear").ok).to.equal(true);
    },
  },
};

function learns(caster: string, spellId: string) {
  const { learn, unit } = stage({ A1: caster, I8: "scout", I9: "orc" });
  learn("A1", spellId);
  expect(unit("A1").spells).to.deep.equal([spellId]);
}

function flies(flier: string, foe: string) {
  const cornered = () => stage({ A1: flier, A2: foe }, { B1: "#" });
  expect(["A3", "C1", "A2", "B1"].map((to) => cornered().move("A1", to).ok)).to.deep.equal([true, true, false, false]);
}

function outweighs(bearer: string) {
  const { endRound, skirmish } = stage({ E4: bearer, E6: "orc" });
  endRound();
  expect(skirmish.progress.score).to.deep.equal({ hero: 1, enemy: 0 });
}

describe("special rules and upgrades", () => {
  it("all have a test here", () => {
    const claims = [...UNITS.filter((unit) => unit.specialRule !== null), ...UPGRADES];
    expect(Object.keys(EFFECTS)).to.have.members(claims.map(({ id }) => id));
  });

  for (const [id, tests] of Object.entries(EFFECTS)) {
    for (const [effect, test] of Object.entries(tests)) it(`${id}: ${effect}`, test);
  }
});
