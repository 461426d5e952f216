import { MOST_UNITS } from "#shared/games/skirmish/army/limits.js";
import { UNITS, UPGRADES, readArmyList, writeArmyList } from "#shared/games/skirmish/index.js";
import { muster } from "#shared/games/skirmish/army/muster.js";
import { expect } from "chai";

// prettier-ignore
const FIRST_PRICES: Record<string, number> = {
  militia: 30, archer: 34, scout: 28, pikeman: 37, ranger: 42, knight: 52, wizard: 43, captain: 62, priestess: 60,
  griffin: 68, treant: 68, skeleton: 30, goblin: 31, wolf: 30, orc: 37, wraith: 48, vampire: 52, warlock: 43,
  warlord: 60, lich: 63, troll: 65, dragon: 88, "keen-blade": 7, shield: 4, elixir: 7, "twin-axes": 6,
  "swift-boots": 4, "long-reach": 6, warhammer: 8, "war-horn": 5, "silver-stake": 3, "spiked-armor": 5,
  "healing-charm": 5, banner: 6, wings: 5, spellbook: 8,
};

describe("an army list that the first release exported", () => {
  it("reads as the same army, whichever line it has", () => {
    const upgradeSets = [[], ...UPGRADES.map(({ id }) => [id]), ["shield", "elixir", "spellbook"]];
    let lists = 0;
    for (const unit of UNITS.flatMap(({ id }) => upgradeSets.map((upgrades) => ({ id, upgrades })))) {
      const price = [unit.id, ...unit.upgrades].reduce((sum, id) => sum + FIRST_PRICES[id]!, 0);
      for (let count = 1; count <= MOST_UNITS; count++, lists++) {
        const list = { name: "Old Guard", units: Array(count).fill(unit) };
        if (!muster(list).ok) break;
        // Only the prices have changed. Eight militia with those three upgrades cost what seven do now.
        const text = writeArmyList(list).replace(/\d+ pts/g, `${count * price} pts`);
        expect(readArmyList(text), text).to.deep.include({ list });
      }
    }
    expect(lists).to.be.above(1000);
  });
});
