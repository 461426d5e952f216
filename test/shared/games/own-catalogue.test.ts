import { createRequire } from "node:module";
import { readFileSync } from "node:fs";
import { expect } from "chai";
import { testMatch } from "#shared/engine/testing/index.js";
import { Spell, duelWith } from "#shared/games/duel/index.js";
import * as army from "#shared/games/skirmish/index.js";

const { EnhancedUnit, Hero, Monster, Unit, Upgrade, skirmishWith } = army;
const made = Object.assign;

describe("a host's own spells", () => {
  const frost = duelWith({ id: "frost", spells: [new Spell("Icicle", 14, 3), new Spell("Ragnarök", 60, 7)] });

  it("get an id, a cost and a picture, and are known by the side that their evilness gives", () => {
    const match = testMatch(frost, { options: { rules: "classic" } });
    expect((frost as any).catalogue.spells.find(({ id }: any) => id === "icicle")).to.include({
      cost: 2,
      icon: "ice-bolt",
    });
    expect(() => match.act("hero1", "learnSpell", { spellId: "ragnarök" })).to.throw("too evil");
    match.act("hero1", "learnSpell", { spellId: "icicle" });
    match.playBot("enemy1");
    match.act("hero1", "attack", { targetId: "enemy1" });
    match.playBot("enemy1");
    expect([match.board.people.hero1!.health, match.board.people.enemy1!.health]).to.eql([40, 86]);
  });

  it("are cast by every level of bot under the standard rules", () => {
    for (const level of ["easy", "normal", "hard"]) {
      const isCast = [1, 2, 3, 4, 5, 6, 7, 8].some((seed) => {
        const match = testMatch(frost, { seed });
        match.playOut({ bots: { enemy1: level } });
        return match.events().some((event) => event.type === "attacked" && event.spellId === "ragnarök");
      });
      expect(isCast, level).to.equal(true);
    }
  });

  for (const rules of ["standard", "classic"] as const) {
    it(`stay in a ${rules} match that is under way when the catalogue drops them`, () => {
      const match = testMatch(frost, { options: { rules } });
      for (let move = 0; move < 6; move++) match.playBot(match.turn!.seatIds[0]!);
      const twin = testMatch(frost, { options: { rules } });
      twin.playOut();
      match.upgrade(duelWith({ id: "frost", spells: [new Spell("Icicle", 1, 9)] })).playOut();
      expect(match.board).to.eql(twin.board);
    });
  }

  it("are refused with the one at fault and the cause", () => {
    const refused = (spells: unknown, more = {}) => expect(() => duelWith({ id: "x", spells, ...more } as any));
    refused([{ name: "Icicle", power: 1, evilness: 1 }]).to.throw("spells.0: must be a new Spell(...)");
    refused([new Spell("sun  spear", 9, 1)]).to.throw("spells.0 (sun spear): the catalogue has Sun Spear already");
    refused([new Spell("A", 9, 1), new Spell("a!", 9, 8)]).to.throw("spells.1 (a!): the catalogue has A already");
    refused([new Spell("Puff", 0, 1)]).to.throw("(Puff).power: must be 1 or more");
    refused([new Spell("???", 5, 1)]).to.throw("name: must have a letter");
    refused(new Spell("A", 9, 1)).to.throw("spells: must be an array");
    refused([], { id: "a b" }).to.throw("id: must be a plain name");
    refused([], { spels: [] }).to.throw('"spels"');
  });
});

describe("a host's own units and upgrades", () => {
  const yeti = made(new Monster("Yeti", 62), { side: "enemy", health: 9, traits: { dread: 1 } });
  const units = [
    yeti,
    new Unit("Dwarf", 22),
    new Hero("Jarl", 900),
    made(new EnhancedUnit("Seer", 45), { quality: 3 }),
  ];
  const winter = skirmishWith({ id: "winter", units, upgrades: [new Upgrade("Fur Cloak", 5, { health: 1 })] });
  const { catalogue } = winter as any;
  const listOf = (id: string) => ({ name: "Mine", units: [{ id, upgrades: ["fur-cloak"] }] });

  it("take the field with their own numbers, for their side or for both", () => {
    const { board } = testMatch(winter, { loadouts: { hero1: listOf("dwarf"), enemy1: listOf("yeti") } });
    expect(board.units.e1).to.deep.include({ points: 67, health: 10, quality: 4, traits: { dread: 1 } });
    expect(board.units.h1).to.include({ name: "Dwarf", class: "unit", icon: "dwarf-face" });
    testMatch(winter, { loadouts: { enemy1: listOf("dwarf") } });
    expect(() => testMatch(winter, { loadouts: { hero1: listOf("yeti") } })).to.throw("Yeti fights for the enemies");
    expect(army.checkArmy(listOf("yeti"))).to.include({ ok: false });
  });

  it("are read from a typed list", () => {
    const read = army.readArmyList("2 dwarves\nyeti with fur cloak (67 pts)", catalogue);
    expect(read).to.deep.include({ side: "enemy", points: 111, notes: [] });
  });

  it("are in the ready-made armies, which fit every limit", () => {
    for (const side of ["hero", "enemy"] as const) {
      for (let pointsLimit = 50; pointsLimit <= 2000; pointsLimit += pointsLimit < 130 ? 1 : 97) {
        for (const list of army.readyMadeArmies(side, pointsLimit, catalogue)) {
          expect(army.checkArmy(list, { side, pointsLimit, catalogue }), `${pointsLimit}`).to.include({ ok: true });
          expect(list.units[0]!.id).to.be.oneOf(["yeti", "dwarf", "jarl", "seer"]);
          if (pointsLimit > 130 && pointsLimit < 900) expect(list.units[0]!.upgrades).to.include("fur-cloak");
        }
      }
    }
  });

  it("fight on in a match that is under way when the catalogue drops them", () => {
    const [match, twin] = [testMatch(winter), testMatch(winter)];
    twin.playOut();
    match.upgrade(skirmishWith({ id: "winter" })).playOut();
    expect(match.board).to.eql(twin.board);
  });

  it("are refused with the one at fault and the cause", () => {
    const unit = (given: unknown) => expect(() => skirmishWith({ id: "x", units: [given] } as any));
    const upgrade = (given: unknown) => expect(() => skirmishWith({ id: "x", upgrades: [given] } as any));
    unit(new Unit("Serf", 0)).to.throw("units.0 (Serf).points: must be a whole number from 1 to 2000");
    unit(made(new Unit("Serf", 9), { side: "heroes" })).to.throw('side: must be "hero" or "enemy"');
    unit(made(new Unit("Serf", 9), { health: NaN })).to.throw("health: must be a whole number");
    unit(made(new Unit("Serf", 9), { quality: 5 })).to.throw("Only an EnhancedUnit");
    unit(made(new Unit("Serf", 9), { traits: { charge: 1 } })).to.throw("a plain Unit has no traits");
    unit(made(new Monster("Yeti", 9), { traits: { inspire: 1 } })).to.throw("only a Hero may have inspire");
    unit(made(new Monster("Yeti", 9), { traits: { roar: 1 } })).to.throw("traits: must have only these: inspire");
    unit(made(new Monster("Yeti", 9), { specialRule: "Roars" })).to.throw("is only text");
    unit(made(new Hero("Jarl", 9), { traits: { charge: 1 } })).to.throw("helps its friends");
    unit(new Unit("archer", 9)).to.throw("the catalogue has Archer already");
    for (const name of ["Archers", "Mark 2 Golem", "Horse and Cart"]) unit(new Unit(name, 9)).to.throw("army list");
    unit(new Upgrade("Hat", 9)).to.throw("must be a new Unit(...)");
    upgrade(new Upgrade("Hat", 9)).to.throw("upgrades.0 (Hat): it would change nothing");
    upgrade(new Upgrade("Hat", 9, { speed: -1 })).to.throw("bonus.speed: must be a whole number");
  });
});

it("has every picture that a host's spell, unit or upgrade can get", () => {
  const { icons } = createRequire(import.meta.url)("@iconify-json/game-icons/icons.json");
  for (const folder of ["duel", "skirmish/army"]) {
    const source = readFileSync(
      new URL(`../../../shared/src/games/${folder}/catalogue-icons.ts`, import.meta.url),
      "utf8",
    );
    const names = [...source.matchAll(/(?:, |\? |: )"([a-z\d-]+)"/g)].map(([, name]) => name!);
    expect(names.length).to.be.above(20);
    expect(names.filter((name) => !icons[name])).to.eql([]);
  }
});
