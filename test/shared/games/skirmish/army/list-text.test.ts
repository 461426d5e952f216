import { UNITS, UPGRADES, checkArmy, readArmyList, writeArmyList } from "#shared/games/skirmish/index.js";
import { pointsOf } from "#shared/games/skirmish/army/muster.js";
import { expect } from "chai";
import fc from "fast-check";
import { must } from "../../../../support/table.js";

const ARCHER = { id: "archer", upgrades: [] };
const KNIGHT = { id: "knight", upgrades: ["shield", "keen-blade"] };
const PATROL = { name: "Dawn Patrol", units: [ARCHER, ARCHER, KNIGHT] };
const WORDS = ["Archer", "knight", "Orc", "Shield", "with", "2x", "x3", "(30 pts)", "Total:", "Army:", "0", "99999"];
const scrap = fc.oneof(
  fc.constantFrom(...WORDS, ...'\n\n\n\r\t -*#"():,'),
  fc.string({ unit: "binary", maxLength: 4 }),
);

function problem(text: string): string {
  const read = readArmyList(text);
  return read.ok ? "taken" : read.message;
}

describe("an army list as text", () => {
  it("is written with counts, upgrades and prices", () => {
    expect(writeArmyList(PATROL).split("\n")).to.deep.equal([
      "Army: Dawn Patrol",
      `2x Archer (${pointsOf([ARCHER, ARCHER])} pts)`,
      `1x Knight with Shield, Keen Blade (${pointsOf([KNIGHT])} pts)`,
      `Total: ${pointsOf(PATROL.units)} pts`,
      "",
    ]);
  });

  it("gives back the same army, whatever its name and units", () => {
    const upgrades = fc.shuffledSubarray(UPGRADES.map(({ id }) => id));
    const armies = fc.constantFrom("hero", "enemy").chain((side) => {
      const id = fc.constantFrom(...UNITS.filter((unit) => unit.side === side).map((unit) => unit.id));
      const unit = fc.record({ id, upgrades: fc.oneof(fc.constant([]), upgrades) });
      const name = fc.array(scrap, { maxLength: 6 }).map((parts) => parts.join(""));
      return fc.record({ name, units: fc.array(unit, { minLength: 1, maxLength: 16, size: "max" }) });
    });
    const roundTrip = fc.property(armies, (input) => {
      const { list, points, side } = must(checkArmy(input, { pointsLimit: Infinity }));
      expect(readArmyList(writeArmyList(list))).to.deep.equal({ ok: true, list, points, side, notes: [] });
    });
    fc.assert(roundTrip, { seed: 4, numRuns: 500 });
  });

  const typings = {
    "a bare title, and counts behind": "Dawn Patrol\nArcher x2\nKnight: Shield, Keen Blade",
    "any case and spacing": "army:  Dawn   Patrol\n\n  2 X  ARCHER \n\n\tknight  WITH shield AND keenblade\n\n",
    "CRLF and a byte-order mark": "\ufeffDawn Patrol\r\n2x Archer\r\nKnight + Shield + Keen Blade\r\n",
    "bullets and plurals": "# Dawn Patrol\n- 2 Archers\n• Knight (Shield, Keen Blade)",
    "numerals and repeats": "**Dawn Patrol**\n1. Archer\n2) Archer\n3. Knight w/ Shield & Keen Blade",
    "upgrades on their own lines": "Dawn Patrol\n===\n* Archer (x2)\n* Knight\n   - Shield\n   - Keen Blade (12 pts)",
    "stale prices": "Dawn Patrol (20 points)\n2×Archer - 2pts\nKnight [17] with Shield (1), Keen Blade\nTotal: 20",
    "a chat's code fence": "```\nArmy: Dawn Patrol\nSide: hero\n// Core\n2xArcher\nKnight – Shield – Keen Blade\n```",
    "a spreadsheet's tabs": "Dawn Patrol\t\t\n2\tArcher\t\n1\tKnight\tShield\tKeen Blade",
    "a terminal's colours": "Dawn Patrol\n\u001b[1;32m2x Archer\u001b[0m\nKnight with Shield, Keen Blade",
    "headings, and the limit":
      "Dawn Patrol (heroes, 300 pts)\n300 points\nTroops:\nArcher x2\nKnight, Shield, Keen Blade",
    "a line above the title": "Here is my list\nArmy: Dawn Patrol\nArcher 2x\nKnight; Shield; Keen\u00a0Blade.",
  };
  for (const [typing, text] of Object.entries(typings)) {
    it(`reads the same with ${typing}`, () => {
      expect(readArmyList(text)).to.deep.include({ ok: true, list: PATROL, points: pointsOf(PATROL.units) });
    });
  }

  it("reads irregular plurals, and needs no title", () => {
    expect(
      must(readArmyList("2 wolves\n2 Liches"))
        .list.units.map(({ id }) => id)
        .join(),
    ).to.equal("wolf,wolf,lich,lich");
    expect(must(readArmyList("2 Pikemen")).list).to.include({ name: "Unnamed army" });
  });

  it("takes a title that only resembles a unit, a count or a total for a title", () => {
    for (const name of ["Knights", "1st Legion", "Total War 2", "Archers of Dawn"]) {
      expect(must(readArmyList(`${name}\nArcher`)).list).to.deep.equal({ name, units: [ARCHER] });
    }
  });

  it("says where it overruled a price, and which line it took for the name", () => {
    const points = pointsOf([ARCHER]);
    expect(must(readArmyList("Spearmen\nArcher (5 pts)\nTotal: 5")).notes).to.deep.equal([
      "Line 1: Read as the army's name.",
      `Line 2: This costs ${points} points, not 5.`,
      `Line 3: The total is ${points} points, not 5.`,
    ]);
  });

  it("refuses an unknown name with its line and the nearest match", () => {
    expect(problem("Mine\n\n2x Archr")).to.equal('Line 3: There is no unit called "Archr". Did you mean Archer?');
    expect(problem("Orc with Sheild")).to.equal('Line 1: There is no upgrade called "Sheild". Did you mean Shield?');
    expect(problem("Orc\n- Baner")).to.equal('Line 2: There is no upgrade called "Baner". Did you mean Banner?');
  });

  it("does not take a slip on the first line for a title", () => {
    expect(problem("Knigth\nArcher")).to.match(/^Line 1: .*Did you mean Knight/);
    expect(problem("Arch3r\nKnight")).to.match(/^Line 1: .*Did you mean Archer/);
    expect(problem("2x Cannon\nArcher")).to.match(/^Line 1: There is no unit called "Cannon"/);
    expect(problem("Mine\nCannon\nArcher")).to.match(/^Line 2: There is no unit called "Cannon"/);
  });

  it("refuses what it would have to guess at", () => {
    expect(problem("Archer\nKnights")).to.match(/^Line 2: How many Knights/);
    expect(problem("Archer 2x Shield")).to.match(/^Line 1: An upgrade goes once to each unit/);
    expect(problem("Archer (2)")).to.match(/^Line 1: Is 2 a count or a price/);
    expect(problem("2x Archer, 3x Knight")).to.match(/^Line 1: There is more than one count/);
    expect(problem("Archer, Knight")).to.match(/^Line 1: "Knight" is a unit/);
    expect(problem("3x Archer\n- 1x Shield")).to.match(/^Line 2: An upgrade goes once to each unit/);
    expect(problem("Archer with 2x Shield")).to.match(/^Line 1: An upgrade goes once to each unit/);
    expect(problem("Army: A\nArcher\nArmy: B")).to.match(/^Line 3: .*one army at a time/);
    for (const count of ["0x", "1.5x", "1,000x", "17x"]) expect(problem(`Archer ${count}`), count).to.match(/^Line 1/);
  });

  it("names the line that breaks a rule of armies", () => {
    expect(problem("Archer\nOrc")).to.match(/^Line 2: Orc fights for the enemies/);
    expect(problem("10x Archer\n7x Scout")).to.match(/^Line 2: There is no room for Scout/);
    expect(problem("Archer with Shield, shield")).to.match(/^Line 1: Archer already has Shield/);
    expect(problem("\n \n")).to.match(/^The list has no units/);
  });

  it("answers any text with a legal army or a plain message", () => {
    let taken = 0;
    const anyText = fc.property(fc.array(scrap, { maxLength: 20 }), (scraps) => {
      const read = readArmyList(scraps.join(" "));
      if (!read.ok) return void expect(read.message).to.match(/^(Line \d+: |The list has no units)\P{Cc}+$/u);
      taken++;
      expect(checkArmy(read.list, { pointsLimit: Infinity })).to.deep.include({ list: read.list, points: read.points });
    });
    fc.assert(anyText, { seed: 5, numRuns: 3000 });
    expect(taken).to.be.above(30);
  });
});
