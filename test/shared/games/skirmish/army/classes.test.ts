import { Army, EnhancedUnit, Hero, MOST_UNITS, Monster, Unit, Upgrade } from "#shared/games/skirmish/index.js";
import { expect } from "chai";

describe("the army classes", () => {
  it("start a Unit at quality 2 and defense 2", () => {
    const unit = new Unit("Guard", 12);
    expect([unit.getName(), unit.getPoints(), unit.quality, unit.defense]).to.deep.equal(["Guard", 12, 2, 2]);
    expect(unit).not.to.have.property("specialRule");
  });

  it("start an EnhancedUnit as a Unit with no special rule", () => {
    const unit = new EnhancedUnit("Veteran", 20);
    expect(unit).to.be.instanceOf(Unit).and.include({ quality: 2, defense: 2, specialRule: null });
    unit.specialRule = "Never flees.";
    expect(unit.specialRule).to.equal("Never flees.");
  });

  it("start a Hero at 5 and 5, and a Monster at 4 and 4", () => {
    expect(new Hero("Queen", 50)).to.be.instanceOf(EnhancedUnit).and.include({ quality: 5, defense: 5 });
    expect(new Monster("Ogre", 40)).to.be.instanceOf(EnhancedUnit).and.include({ quality: 4, defense: 4 });
    expect(new Hero("Queen", 50).specialRule).to.equal(null);
  });

  it("keep an Upgrade apart from the units", () => {
    const upgrade = new Upgrade("Lance", 7);
    expect([upgrade.getName(), upgrade.getPoints()]).to.deep.equal(["Lance", 7]);
    expect(upgrade).not.to.be.instanceOf(Unit);
    expect(new Army().addUnit(upgrade as any)).to.include({ ok: false, code: "INVALID" });
    expect(new Unit("Guard", 1).addUpgrade(new Unit("Guard", 1) as any)).to.include({ ok: false, code: "INVALID" });
  });

  it("throw on a price that would not add up", () => {
    for (const points of [-1, NaN, "7" as any]) {
      expect(() => new Unit("Guard", points)).to.throw("Points must be");
      expect(() => (new Upgrade("Lance", 7).points = points)).to.throw("Points must be");
    }
  });

  it("keep every field private, behind a getter and a setter", () => {
    for (const element of [new Hero("a", 1), new Monster("a", 1), new Upgrade("a", 1), new Army()]) {
      expect(Object.getOwnPropertyNames(element)).to.deep.equal([]);
    }
    for (const field of ["name", "points", "quality", "defense", "upgrades"]) {
      const { get, set } = Object.getOwnPropertyDescriptor(Unit.prototype, field)!;
      expect([typeof get, typeof set]).to.deep.equal(["function", "function"]);
    }
  });

  it("declare no field of a parent again", () => {
    for (const { prototype } of [EnhancedUnit, Hero, Monster]) {
      const fields = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(([, { get }]) => get);
      expect(fields.filter(([name]) => name in Object.getPrototypeOf(prototype))).to.deep.equal([]);
    }
  });

  it("count an upgrade of 7 into a unit of 12 as 19, until it is removed", () => {
    const [unit, lance] = [new Unit("Guard", 12), new Upgrade("Lance", 7)];
    expect(unit.addUpgrade(lance)).to.deep.equal({ ok: true, points: 19 });
    expect(unit.getPoints()).to.equal(19);
    expect(unit.removeUpgrade(lance)).to.deep.equal({ ok: true, points: 12 });
    expect(unit.getPoints()).to.equal(12);
  });

  it("change nothing when an upgrade is added twice, or removed without being there", () => {
    const [unit, lance] = [new Unit("Guard", 12), new Upgrade("Lance", 7)];
    unit.addUpgrade(lance);
    expect(unit.addUpgrade(lance).ok).to.equal(false);
    expect(unit.removeUpgrade(new Upgrade("Lance", 7)).ok).to.equal(false);
    expect(unit.getPoints()).to.equal(19);
  });

  it("value an Army at the sum of its units, as they are now", () => {
    const [guard, queen] = [new Unit("Guard", 12), new Hero("Queen", 50)];
    const army = new Army("Court", [guard]);
    army.addUnit(queen);
    guard.addUpgrade(new Upgrade("Lance", 7));
    expect(army.getPoints()).to.equal(69);
    expect(army.removeUnit(queen)).to.deep.equal({ ok: true, points: 19 });
    expect(army.removeUnit(queen).ok).to.equal(false);
  });

  it("let an Army be at a limit and not above it", () => {
    const army = new Army("Court", [new Hero("Queen", 100)]);
    expect(army.checkLimit(100)).to.deep.equal({ ok: true, points: 100 });
    expect(army.checkLimit(93)).to.include({ code: "OVER_POINTS" }).and.property("message").include("7 points over");
  });

  it("take repeats up to the stated number of units", () => {
    const army = new Army();
    for (let count = 0; count < MOST_UNITS; count++) expect(army.addUnit(new Unit("Guard", 1)).ok).to.equal(true);
    expect(army.addUnit(new Unit("Guard", 1)).ok).to.equal(false);
    expect(army.units).to.have.length(16);
  });

  it("never let a Monster inspire its side", () => {
    const ogre = new Monster("Ogre", 40);
    ogre.traits = { inspire: 1, dread: 1 };
    expect(ogre.getProfile().traits).to.deep.equal({ dread: 1 });
  });
});
