import { headCount } from "#shared/games/skirmish/duel-rules.js";
import { MAPS } from "#shared/games/skirmish/maps.js";
import { forecast } from "#shared/games/skirmish/odds.js";
import { expect } from "chai";
import { stage } from "./stage.js";

describe("a skirmish's activations", () => {
  it("let one unit move and then attack, and then it is the other side's turn", () => {
    const { move, attack, skirmish } = stage({ A1: "militia", I9: "archer", A4: "skeleton" });
    expect(move("A1", "A3").ok).to.equal(true);
    expect(move("A1", "A2")).to.include({ code: "ALREADY_MOVED" });
    expect(move("I9", "I8")).to.include({ code: "OTHER_UNIT_ACTIVE" });
    expect(attack("A1", "A4").ok).to.equal(true);
    expect(skirmish.progress).to.include({ sideToAct: "enemy", activeUnitId: null });
    expect(move("I9", "I8")).to.include({ code: "NOT_YOUR_UNIT" });
  });

  it("give each unit one a round, and let the larger army finish alone", () => {
    const { pass, skirmish } = stage({ A1: "militia", B1: "militia", C1: "militia", I9: "skeleton" });
    pass("A1");
    pass("I9");
    expect(pass("A1")).to.include({ code: "ALREADY_ACTED" });
    pass("C1");
    expect(skirmish.progress).to.include({ round: 1, sideToAct: "hero" });
    pass();
    expect(skirmish.progress).to.include({ round: 2, sideToAct: "hero" });
  });

  it("need no unitId where only one unit can be meant", () => {
    const { move, attack } = stage({ A1: "archer", B1: "archer", A3: "skeleton" });
    expect(attack(undefined!, "A3")).to.include({ code: "INVALID", message: "unitId: say which unit acts" });
    move("B1", "B2");
    expect(attack(undefined!, "A3").ok).to.equal(true);
  });

  it("are not for the dead", () => {
    const { set, move, attack } = stage({ A1: "militia", I9: "militia", A2: "skeleton" });
    set("A1", { health: 0, ready: false });
    expect(move("A1", "B1")).to.include({ code: "UNIT_DEAD" });
    expect(attack("A1", "A2")).to.include({ code: "ATTACKER_DEAD", message: "Cannot attack. You are dead!" });
  });
});

describe("moving", () => {
  it("goes up to the unit's speed in straight steps, and stays on the field", () => {
    const { move } = stage({ A1: "militia", I9: "skeleton" });
    expect(move("A1", "C2")).to.include({ code: "UNREACHABLE" });
    expect(move("A1", "A0")).to.include({ code: "INVALID" });
    expect(move("A1", "A1")).to.include({ code: "UNREACHABLE" });
    expect(move("A1", "B2").ok).to.equal(true);
  });

  it("passes friends but not foes or rocks, and ends on none of them", () => {
    const { move } = stage({ E5: "militia", E4: "militia", E6: "skeleton" }, { D5: "#" });
    for (const cell of ["E4", "E6", "E7", "D5", "C5"])
      expect(move("E5", cell), cell).to.include({ code: "UNREACHABLE" });
    expect(move("E5", "E3").ok).to.equal(true);
  });

  it("may end where a unit fell", () => {
    const { set, move } = stage({ A1: "militia", A2: "skeleton", I9: "skeleton" });
    set("A2", { health: 0, ready: false });
    expect(move("A1", "A2").ok).to.equal(true);
  });

  it("is over maps that are the same for both sides", () => {
    for (const { terrain } of MAPS) expect([...terrain.join("")].reverse().join("")).to.equal(terrain.join(""));
  });
});

describe("an attack with dice", () => {
  it("hits at or under quality, and is saved at or under defense", () => {
    const { roll, lost } = stage({ A1: "captain", A2: "troll" });
    const attack = roll("A1", "A2", 5, 6, 1, 3, 8, 4, 5, 8);
    expect(attack).to.deep.include({ hitOn: 5, saveOn: 4, rolls: [5, 6, 1, 3, 8], saves: [4, 5, 8], damage: 2 });
    expect(lost("A2")).to.equal(2);
  });

  it("takes at most 3 health, and says so", () => {
    const { roll, lost } = stage({ A1: "captain", A2: "troll" });
    const attack = roll("A1", "A2", 1, 1, 1, 1, 1);
    expect(attack.message).to.include("5 of 5 dice hit, 0 saved, 3 damage, the most for one attack.");
    expect(lost("A2")).to.equal(3);
  });

  it("is foretold with that limit", () => {
    // Each of the 4 dice wounds half the time: 0 to 4 wounds come 1, 4, 6, 4 and 1 times in 16.
    const odds = { dice: 4, hitOn: 4, saveOn: 0 };
    expect(forecast(odds, 4)).to.eql({ damage: 2, kill: 1 / 16 });
    expect(forecast(odds, 4, 3)).to.eql({ damage: 31 / 16, kill: 0 });
    expect(forecast(odds, 3, 3)).to.eql({ damage: 31 / 16, kill: 5 / 16 });
  });

  it("gains 1 quality from a second friend next to the target", () => {
    expect(stage({ A1: "militia", B2: "militia", A2: "orc" }).roll("A1", "A2")).to.include({ hitOn: 3 });
    expect(stage({ A1: "archer", B3: "militia", A3: "orc" }).roll("A1", "A3")).to.include({ hitOn: 2 });
  });

  it("loses 1 quality when shot past a foe at close quarters", () => {
    expect(stage({ A1: "archer", B1: "orc", A4: "orc" }).roll("A1", "A4")).to.include({ hitOn: 1 });
    expect(stage({ A1: "archer", B1: "orc", A4: "orc" }).roll("A1", "B1")).to.include({ hitOn: 2 });
  });

  it("meets 1 more defense in woods", () => {
    expect(stage({ A1: "militia", A2: "skeleton" }, { A2: "T" }).roll("A1", "A2")).to.include({ saveOn: 3 });
  });

  it("always misses on an 8, and is never saved by one", () => {
    const { roll, set } = stage({ A1: "captain", A2: "lich" });
    set("A1", { quality: 9 });
    set("A2", { defense: 9 });
    expect(roll("A1", "A2")).to.include({ hitOn: 7, saveOn: 7 });
  });

  it("is refused against a friend, the dead or a foe out of range, and uses up nothing", () => {
    const { attack, set, skirmish } = stage({ A1: "militia", B1: "archer", A2: "orc", A3: "skeleton" });
    set("A2", { health: 0, ready: false });
    expect(attack("A1", "B1")).to.include({ code: "FRIENDLY_FIRE" });
    expect(attack("A1", "A1")).to.include({ code: "FRIENDLY_FIRE" });
    expect(attack("A1", "A2")).to.include({
      code: "TARGET_DEAD",
      message: "You can't attack Orc! They're already dead!",
    });
    expect(attack("A1", "A3")).to.include({ code: "OUT_OF_RANGE" });
    expect(attack("A1", "__proto__")).to.include({ code: "INVALID" });
    expect(skirmish.progress.sideToAct).to.equal("hero");
  });

  it("is forecast exactly", () => {
    // Each die wounds a quarter of the time.
    const odds = { dice: 2, hitOn: 4, saveOn: 4 };
    expect(forecast(odds, 1)).to.deep.equal({ damage: 7 / 16, kill: 7 / 16 });
    expect(forecast(odds, 2)).to.deep.equal({ damage: 1 / 2, kill: 1 / 16 });
    expect(forecast(odds, 3)).to.deep.equal({ damage: 1 / 2, kill: 0 });
  });
});

describe("spells in a skirmish", () => {
  it("take an activation to learn, and then do exactly their power within their range", () => {
    const { learn, attack, endRound, lost } = stage({ A1: "wizard", A4: "wraith", A5: "orc" });
    expect(learn("A1", "sun-spear").ok).to.equal(true);
    endRound();
    expect(attack("A1", "A5", "sun-spear")).to.include({ code: "OUT_OF_RANGE" });
    expect(attack("A1", "A4", "sun-spear").ok).to.equal(true);
    expect(lost("A4")).to.equal(2);
  });

  it("are refused as in a duel", () => {
    const { learn, attack, set } = stage({ A1: "wizard", B1: "archer", A2: "orc" });
    set("A1", { spells: ["glimmer"] });
    expect(learn("A1", "evil-eye")).to.include({ code: "WRONG_ALIGNMENT" });
    expect(learn("A1", "glimmer")).to.include({ code: "ALREADY_KNOWN" });
    expect(attack("A1", "B1", "glimmer")).to.include({ code: "FRIENDLY_FIRE" });
    const message = "Cannot attack. You haven't learned the spell.";
    expect(attack("A1", "A2", "sun-spear")).to.include({ code: "SPELL_NOT_LEARNED", message });
    expect(learn("A1", "no-such-spell")).to.include({ code: "INVALID" });
    expect(learn("B1", "glimmer")).to.include({ code: "NOT_A_CASTER" });
    expect(stage({ A1: "warlock", I9: "scout" }).learn("A1", "searing-hand")).to.include({ code: "WRONG_ALIGNMENT" });
  });
});

describe("winning a skirmish", () => {
  it("scores a point a round for each beacon with more of a side's units on or next to it", () => {
    const { endRound, skirmish } = stage({ B5: "militia", E4: "militia", G4: "militia", E6: "orc" });
    endRound();
    expect(skirmish.progress.score).to.deep.equal({ hero: 1, enemy: 0 });
  });

  it("is not for those who hide", () => {
    const { endRound, skirmish } = stage({ A9: "captain", B9: "treant", E5: "skeleton" });
    while (!skirmish.verdict) endRound();
    expect(skirmish.progress.round).to.equal(skirmish.schedule.rounds);
    expect(skirmish.verdict).to.deep.equal({ winner: "enemy", reason: "beacons" });
    expect(headCount(skirmish.field.units)).to.equal("The heroes are currently winning!");
  });

  it("goes to the dearer survivors on a level score, and is drawn if they are level too", () => {
    for (const [points, verdict] of [
      [11, { winner: "hero", reason: "survivors" }],
      [10, { winner: null, reason: "draw" }],
    ] as const) {
      const { endRound, set, skirmish } = stage({ A9: "militia", A1: "skeleton" });
      set("A9", { points });
      set("A1", { points: 10 });
      while (!skirmish.verdict) endRound();
      expect(skirmish.verdict).to.deep.equal(verdict);
    }
  });

  it("comes at once when the last foe falls, and health stops at 0", () => {
    const { roll, set, skirmish, unit } = stage({ A1: "militia", A2: "skeleton" });
    set("A2", { health: 1 });
    expect(roll("A1", "A2", 1, 1, 1)).to.include({ damage: 1 });
    expect(unit("A2").health).to.equal(0);
    expect(skirmish.verdict).to.deep.equal({ winner: "hero", reason: "elimination" });
  });
});
