import { UNITS, UPGRADES, checkArmy, readyMadeArmies } from "#shared/games/skirmish/index.js";
import { SIDES } from "#shared/games/skirmish/army/side.js";
import { AURAS } from "#shared/games/skirmish/army/traits.js";
import { expect } from "chai";

const price = (id: string) => [...UNITS, ...UPGRADES].find((entry) => entry.id === id)!.points;

describe("the catalogue", () => {
  it("has at least 8 units a side over all four classes, and 12 upgrades, each with its own id and name", () => {
    for (const side of SIDES) {
      const units = UNITS.filter((unit) => unit.side === side);
      expect(units.length).to.be.at.least(8);
      expect([...new Set(units.map((unit) => unit.class))]).to.have.members(["unit", "enhanced", "hero", "monster"]);
    }
    expect(UPGRADES.length).to.be.at.least(12);
    const all = [...UNITS, ...UPGRADES];
    expect(new Set(all.map(({ id }) => id)).size).to.equal(all.length);
    expect(new Set(all.map(({ name }) => name)).size).to.equal(all.length);
  });

  it("leaves plain Units, Heroes and Monsters at their class's quality and defense", () => {
    for (const unit of UNITS) {
      const fixed = { unit: 2, hero: 5, monster: 4, enhanced: undefined }[unit.class];
      if (fixed) expect(unit, unit.name).to.include({ quality: fixed, defense: fixed });
      expect(unit.specialRule === null, unit.name).to.equal(unit.class === "unit");
    }
  });

  it("gives an aura to every Hero, and to nothing else", () => {
    for (const unit of UNITS) {
      expect(
        AURAS.some((aura) => aura in unit.traits),
        unit.name,
      ).to.equal(unit.class === "hero");
    }
    expect(UPGRADES.filter(({ bonus }) => AURAS.some((aura) => bonus.traits?.[aura]))).to.deep.equal([]);
  });

  it("has three ready-made armies a side for every limit, which spend nearly all of it", () => {
    for (let pointsLimit = 50; pointsLimit <= 2000; pointsLimit++) {
      for (const side of SIDES) {
        const spent = readyMadeArmies(side, pointsLimit).map((army) => {
          const checked = checkArmy(army, { side, pointsLimit });
          return checked.ok ? checked.points : 0;
        });
        expect(spent).to.have.length(3);
        // Above some 1,850 points, 16 cheap units with every upgrade leave nothing more to buy.
        expect(Math.min(...spent), `${side} at ${pointsLimit}`).to.be.at.least(Math.min(pointsLimit - 10, 1850));
      }
    }
  });
});

describe("checking an army", () => {
  const army = (...units: unknown[]) => ({ name: "Test", units });
  const refusal = (input: unknown, rules = {}) => {
    const checked = checkArmy(input, rules);
    return checked.ok ? "taken" : `${checked.code} ${checked.message}`;
  };

  it("takes an army exactly at the limit, and refuses one a point over", () => {
    const list = army({ id: "knight", upgrades: ["shield"] }, { id: "archer", upgrades: [] });
    const points = price("knight") + price("shield") + price("archer");
    expect(checkArmy(list, { pointsLimit: points })).to.deep.equal({ ok: true, list, points, side: "hero" });
    expect(refusal(list, { pointsLimit: points - 1 })).to.match(/^OVER_POINTS .* 1 point over/);
  });

  it("drops the prices and stats that a client sends, and cleans the name", () => {
    const checked = checkArmy({ name: " A\u001b\n b ", points: 1, units: [{ id: "troll", points: 1, health: 99 }] });
    const list = { name: "A b", units: [{ id: "troll", upgrades: [] }] };
    expect(checked).to.deep.equal({ ok: true, list, points: price("troll"), side: "enemy" });
  });

  it("lets any unit take every upgrade", () => {
    const upgrades = UPGRADES.map(({ id }) => id);
    for (const { id } of UNITS) expect(refusal(army({ id, upgrades }))).to.equal("taken");
  });

  it("names the unit or the upgrade, and the cause", () => {
    expect(refusal(army({ id: "__proto__" }))).to.include('no unit with the id "__proto__"');
    expect(refusal(army({ id: "archer", upgrades: ["laser"] }))).to.include('Archer cannot take "laser"');
    expect(refusal(army({ id: "archer", upgrades: ["shield", "shield"] }))).to.include("Archer already has Shield");
    expect(refusal(army({ id: "archer" }, { id: "orc" }))).to.include("army.units.1: Orc fights for the enemies");
    expect(refusal(army({ id: "archer" }), { side: "enemy" })).to.include("Archer fights for the heroes");
    expect(refusal(army(...Array(17).fill({ id: "scout" })))).to.include("no room for Scout");
    expect(refusal(army(), { side: "hero" })).to.include("at least one unit");
  });

  it("refuses what is not an army as INVALID, naming the field", () => {
    for (const input of [null, 7, "army", [], {}, army(null), army({ id: 1 }), army({ id: "orc", upgrades: "x" })]) {
      expect(refusal(input)).to.match(/^INVALID army\b/);
    }
    expect(refusal({ ...army({ id: "orc" }), name: "n".repeat(61) })).to.match(/^INVALID army\.name/);
  });
});
