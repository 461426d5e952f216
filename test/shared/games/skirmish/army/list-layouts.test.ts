import { readArmyList } from "#shared/games/skirmish/index.js";
import { pointsOf } from "#shared/games/skirmish/army/muster.js";
import { expect } from "chai";
import { must } from "../../../../support/table.js";

/** The army as `id+upgrade id`, or the refusal. */
function reading(text: string): string {
  const read = readArmyList(text);
  return read.ok ? read.list.units.map(({ id, upgrades }) => [id, ...upgrades].join("+")).join(" ") : read.message;
}

const PATROL = `captain+keen-blade+shield archer archer${" militia+spiked-armor".repeat(3)}`;
const cost = (count: number, id: string, ...upgrades: string[]) => count * pointsOf([{ id, upgrades }]);
const [captain, archers] = [cost(1, "captain", "keen-blade", "shield"), cost(2, "archer")];
const militia = cost(3, "militia", "spiked-armor");

describe("an army list in a tabletop layout", () => {
  const total = captain + archers + militia;
  const headings = [
    `Dawn Patrol (${total} points)\n`,
    `Captain (${captain} points)\n  • 1x Keen Blade\n    1x Shield\n`,
    `Archer (${archers} points)\n  • 2x Archer\n`,
    `Militia (${militia} points)\n  • 3x Militia\n    • 3x Spiked Armor`,
  ].join("\n");
  const layouts = {
    headings,
    "headings that a chat has flattened": headings.replace(/^[ •]+/gm, ""),
    "headings in the plural, and sections": headings.replace("Archer (", "+ Troops +\nArchers ("),
    "headings with counts": headings.replace("Archer (", "2x Archer (").replace("Militia (", "3 Militia ("),
    "headings in Markdown": headings.replace(/^(?=Captain|Archer|Militia)/gm, "## "),
    "a leader's mark and rule": headings.replace("  • 1x Keen", "  • Warlord\n  • Inspire\n  • 1x Keen"),
    dots: [
      `Captain [${captain}pts]: Keen Blade, Shield\n`,
      `Archer [${archers}pts]\n. 2x Archer\n`,
      `Militia [${militia}pts]\n. 3x Militia: 3x Spiked Armor\n`,
      `++ Total: [${total}pts] ++`,
    ].join("\n"),
    "prices first": [
      `Dawn Patrol\n${captain} - Captain, Keen Blade, Shield`,
      `${archers} - 2 Archers\n${militia} - 3 Militia, Spiked Armor\n${total}`,
    ].join("\n"),
    "marked prices first": `${captain} pts: Captain + Keen Blade + Shield\n[${archers}] 2 Archers\n3 Militia, Spiked Armor`,
  };
  for (const [layout, text] of Object.entries(layouts)) {
    it(`is read with ${layout}`, () => expect(reading(text)).to.equal(PATROL));
  }

  it("takes a framed line for the title", () => {
    for (const title of ["++ Dawn Patrol [68pts] ++", "-- Dawn Patrol --", "=== Dawn Patrol (68 points) ==="]) {
      expect(must(readArmyList(`${title}\n\n2x Archer`)).list).to.include({ name: "Dawn Patrol" });
    }
  });

  it("says which lines it did not buy", () => {
    expect(must(readArmyList("Archer\n- 2x Archer\n// 2x Scout\nCaptain\n  Warlord")).notes).to.eql([
      "Line 1: Read as a heading of the lines below it.",
      "Line 3: Left out, as a comment.",
      "Line 5: Read as a note on the Captain, and not as a unit.",
    ]);
  });

  const armies = {
    "Archer\nArcher": "archer archer",
    "Archer\n Archer": "archer archer",
    "Archer\n2x Archer with Shield": "archer archer+shield archer+shield",
    [`Archer (${cost(1, "archer")} pts)\n1x Archer (${cost(1, "archer")} pts)`]: "archer archer",
    [`2x Archer (${archers} pts)\n    1x Archer with Shield (${cost(1, "archer", "shield")} pts)`]:
      "archer archer archer+shield",
    "Captain\n  - 2x Archer": "captain archer archer",
    [`Captain (${cost(1, "captain")} points)\n  • 1x Captain`]: "captain",
    [`Captain (${cost(1, "captain")})\n  Archer (${archers})\n    - 2x Archer`]: "captain archer archer",
    "Militia (96 points)\n• 1x Militia\n  • 1x Banner\n• 2x Militia": "militia+banner militia militia",
    [`Dragon (${cost(2, "goblin") + cost(1, "wolf")} points)\n- 2x Goblin\n- Wolf`]: "goblin goblin wolf",
    [`Lich (${cost(1, "lich", "shield")} points)\n  • Warlord\n  • 1x Shield`]: "lich+shield",
    "Lich\n  • 1x Warlord": "lich warlord",
    [`Treant (${cost(1, "treant", "banner")} points)\n  Banner`]: "treant+banner",
    "1. 2x Archer\n2. 2 Scouts": "archer archer scout scout",
  };
  for (const [text, army] of Object.entries(armies)) {
    it(`reads ${JSON.stringify(text)}`, () => expect(reading(text)).to.equal(army));
  }

  const doubts = {
    "Archer (34 pts)\n- 2x Archer": /^Line 2: Is this Archer bought as well as the Archer on line 1/,
    "Archer (50 pts)\n- 2x Archer": /^Line 2: Is this Archer bought as well/,
    "Captain (62 points)\n1x Captain": /^Line 2: Is this Captain bought as well/,
    "3x Militia\n  - 1x Militia with Banner": /^Line 2: Is this Militia bought as well/,
    [`Archer\n2x Archer\nMilitia\n3x Militia\nTotal: ${archers + cost(3, "militia")}`]:
      /^Line 2: Is this Archer bought as well/,
    [`Archer\n- 2x Archer\nTotal: ${cost(3, "archer")}`]: /^Line 2: Is this Archer bought as well/,
    "Wolf (30 pts)\n  Goblin": /^Line 2: Is this Goblin bought as well as the Wolf on line 1/,
    "Dragon (92 points)\n- 2x Goblin\n- Wolf": /^Line 3: Is this Wolf bought as well as the Dragon on line 1/,
    "Lich\n  • Warlord": /^Line 2: Is "Warlord" bought, or a note on the Lich/,
    "Treant (68 points)\n  Banner": /^Line 2: Is "Banner" bought, or a note on the Treant/,
    [`Archer (${archers} pts)`]: /^Line 1: \d+ points is the price of 2x Archer, not 1x/,
    [`Archers (${archers} pts)\nCaptain`]: /^Line 1: How many Archers/,
    "Archers with Shield\nCaptain": /^Line 1: How many Archers/,
    "3x Militia (96 pts)\n- Banner": /^Line 1: 96 points pays for the upgrades of only one Militia/,
    "3x Militia: 2x Banner": /^Line 1: An upgrade goes once to each unit/,
    "20 - Archer": /^Line 1: 20 is not the price of this line, and is too many for a count/,
    "Archer\n# Knight\n- Shield": /^Line 3: Whose upgrade is this/,
  };
  for (const [text, doubt] of Object.entries(doubts)) {
    it(`refuses to guess at ${JSON.stringify(text)}`, () => expect(reading(text)).to.match(doubt));
  }
});
