import { expect } from "chai";
import { readArmyList } from "#shared/games/skirmish/army/read-list.js";

const CAPTAIN = "Captain [66 pts]\n- Keen Blade\n- Shield";
const TROOPS = "2 Archers [66 pts]\n\n2 Knights [94 pts]";
const listWith = (heading: string, end = "") =>
  `===\nDawn Patrol [226 pts]\n===\n\n++ Characters [66 pts] ++\n\n${CAPTAIN}\n\n${heading}\n\n${TROOPS}\n${end}`;

describe("headings and totals in an army list", () => {
  const plain = [
    "++ Core Units [160 pts] ++",
    "CORE UNITS",
    "+ Fast Attack +",
    "[Troops]",
    "2. Heavy support: 160 pts",
    "Infantry & Cavalry (150 points)",
  ];
  const unusual = [
    "++ Vanguard [160 pts] ++",
    "== Left wing ==",
    "**Second line**",
    "The rest:",
    "Vanguard - 160 pts",
    "Vanguard (160)",
  ];
  for (const heading of [...plain, ...unusual]) {
    it(`skips ${heading}`, () => {
      const read = readArmyList(listWith(heading));
      expect(read).to.include({ points: 226 });
      expect(read.ok && read.notes.some((note) => note.startsWith("Line 11"))).to.equal(unusual.includes(heading));
    });
  }

  for (const total of [
    "Subtotal: 160 pts",
    "Sub-total (160)",
    "++ Total: [226 pts] ++",
    "Grand total = 226",
    "Army total 226 pts",
    "226 points in total",
    "226/300 pts total",
    "[Total points used: 226]",
  ]) {
    it(`skips ${total}`, () => {
      const read = readArmyList(listWith("", total));
      expect(read).to.deep.include({ points: 226, notes: ["Line 2: Read as the army's name."] });
    });
  }

  it("never drops a unit that only looks like a heading", () => {
    const refusal = (text: string) => (readArmyList(text) as any).message;
    expect(refusal(listWith("Paladin [70 pts]"))).to.match(
      /^Line 11: There is no unit called "Paladin".*do not cost 70 points/,
    );
    expect(refusal(listWith("", "**Paladin**"))).to.include("no unit is below it");
    expect(refusal(listWith("Paladin:\n- Elixir"))).to.include('"Paladin" on line 11 is not a unit');
    expect(refusal(listWith("++ Knigt [160 pts] ++"))).to.include("Did you mean Knight?");
    expect(refusal(listWith("2 Paladins [160 pts]"))).to.include('no unit called "Paladins"');
  });
});
