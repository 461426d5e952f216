import { Battle, Enemy, Hero, Person, Spell } from "#shared/games/duel/index.js";
import { expect } from "chai";

const light = (power = 10) => new Spell("Light", power, 1);
const dark = (power = 10) => new Spell("Dark", power, 9);

function knowing<P extends Person>(person: P, ...spells: Spell[]): P {
  person.spells = spells;
  return person;
}

describe("Spell", () => {
  it("keeps its fields private, behind getters and setters", () => {
    const spell = Object.assign(light(), { name: "Glow", power: 3, evilness: 6.5 });
    expect([spell.name, spell.power, spell.evilness]).to.eql(["Glow", 3, 6.5]);
    expect(Object.keys(spell)).to.eql([]);
  });

  it("throws on a bad value, naming it, and keeps the old one", () => {
    expect(() => new Spell("Glow", 1.5, 1)).to.throw(RangeError, "power must be an integer of 0 or more, not 1.5");
    expect(() => new Spell("Glow", "9" as any, 1)).to.throw(TypeError, 'power must be a number, not "9"');
    expect(() => new Spell("Glow", 1, NaN)).to.throw(RangeError, "evilness");
    expect(() => new Spell("", 1, 1)).to.throw(RangeError, "name");
    const spell = light(4);
    expect(() => (spell.power = -1)).to.throw(RangeError);
    expect(spell.power).to.equal(4);
  });
});

describe("Person", () => {
  it("starts with no spells, and keeps its fields private", () => {
    const ada = new Hero("Ada", 30);
    expect(JSON.parse(JSON.stringify(ada))).to.eql({ name: "Ada", health: 30, spells: [] });
    ada.spells.push(dark());
    expect(ada.spells).to.eql([]);
    expect(Object.keys(ada)).to.eql([]);
  });

  it("throws on a bad value, naming it", () => {
    expect(() => new Person("Ada", -1)).to.throw(RangeError, "health");
    expect(() => new Enemy(7 as any, 1)).to.throw(TypeError, "name must be a string, not 7");
    expect(() => (new Hero("Ada", 1).health = NaN)).to.throw(RangeError, "health");
    expect(() => new Hero("Ada", 1).learnSpell({ evilness: 9 } as any)).to.throw(TypeError, "a Spell");
    expect(() => new Hero("Ada", 1).attack(undefined as any)).to.throw(TypeError, "a Person");
  });

  it("takes a list of spells only if it could learn them all", () => {
    const known = light();
    const ada = knowing(new Hero("Ada", 30), known);
    expect(() => (ada.spells = [light(), dark()])).to.throw(RangeError, "too evil");
    expect(ada.spells).to.have.members([known]);
  });

  describe("learnSpell", () => {
    it("gives 6.99 to heroes, 7 to enemies, and both to a plain person", () => {
      const spells = [new Spell("Grey", 1, 6.99), new Spell("Greyer", 1, 7)];
      const codes = (person: Person) => spells.map((spell) => (person.learnSpell(spell) as any).code);
      expect(codes(new Hero("Ada", 1))).to.eql([undefined, "WRONG_ALIGNMENT"]);
      expect(codes(new Enemy("Mor", 1))).to.eql(["WRONG_ALIGNMENT", undefined]);
      expect(codes(new Person("Pip", 1))).to.eql([undefined, undefined]);
    });

    it("keeps five spells in the order learned, and refuses a sixth", () => {
      const ada = new Hero("Ada", 1);
      const five = [5, 3, 1, 2, 4].map(light);
      for (const spell of five) expect(ada.learnSpell(spell)).to.include({ ok: true, spell });
      const message = "Ada cannot learn anymore spells.";
      expect(ada.learnSpell(light())).to.eql({ ok: false, code: "SPELLBOOK_FULL", message });
      expect(ada.spells).to.have.ordered.members(five);
    });

    it("refuses a known spell, but not another with equal fields", () => {
      const spell = light();
      const ada = knowing(new Hero("Ada", 1), spell);
      expect(ada.learnSpell(spell)).to.include({ code: "ALREADY_KNOWN" });
      expect(ada.learnSpell(light())).to.include({ ok: true });
    });

    it("checks the side, then the room, then whether it is known", () => {
      const mor = knowing(new Enemy("Mor", 1), ...[1, 2, 3, 4, 5].map(dark));
      expect(mor.learnSpell(light())).to.include({ code: "WRONG_ALIGNMENT" });
      expect(mor.learnSpell(mor.spells[0]!)).to.include({ code: "SPELLBOOK_FULL" });
    });
  });

  describe("attack", () => {
    it("takes exactly the spell's power, once, and not below 0", () => {
      const [ada, mor] = [knowing(new Hero("Ada", 30), light(12)), knowing(new Enemy("Mor", 20), dark(7))];
      expect(mor.attack(ada, mor.spells[0])).to.include({ ok: true, damage: 7, killed: false });
      ada.attack(mor, ada.spells[0]);
      expect([ada.health, mor.health]).to.eql([23, 8]);
      expect(ada.attack(mor, ada.spells[0])).to.include({ ok: true, damage: 8, killed: true });
      expect(mor.health).to.equal(0);
    });

    it("uses the first spell learned when given none", () => {
      const mor = new Enemy("Mor", 20);
      knowing(new Hero("Ada", 30), light(3), light(9)).attack(mor);
      expect(mor.health).to.equal(17);
    });

    it("lets a plain person attack, and be attacked by, anyone else", () => {
      const pip = knowing(new Person("Pip", 50), dark());
      for (const Kind of [Hero, Enemy, Person]) {
        const other = knowing(new Kind("Other", 30), Kind === Hero ? light() : dark());
        expect([pip.attack(other).ok, other.attack(pip).ok, other.health]).to.eql([true, true, 20]);
      }
      expect(pip.health).to.equal(20);
    });

    it("refuses one's own side and oneself before anything else", () => {
      const pip = new Person("Pip", 0);
      expect(new Hero("Ada", 0).attack(new Hero("Bo", 0))).to.include({ code: "FRIENDLY_FIRE" });
      expect(new Enemy("Mor", 0).attack(new Enemy("Nox", 0))).to.include({ code: "FRIENDLY_FIRE" });
      expect(pip.attack(pip)).to.include({ code: "FRIENDLY_FIRE" });
    });

    it("then refuses a dead attacker, a dead target, an empty book and an unknown spell, in that order", () => {
      const [ada, mor] = [new Hero("Ada", 0), new Enemy("Mor", 0)];
      const refused = (code: string, message: string, spell?: Spell) => {
        expect(ada.attack(mor, spell)).to.eql({ ok: false, code, message });
        expect(ada.whyNotAttack(mor, spell)).to.eql({ ok: false, code, message });
      };
      refused("ATTACKER_DEAD", "Cannot attack. You are dead!");
      ada.health = 5;
      refused("TARGET_DEAD", "You can't attack Mor! They're already dead!");
      mor.health = 5;
      refused("NO_SPELLS", "Ada hasn't learned any spells!");
      refused("SPELL_NOT_LEARNED", "Cannot attack. You haven't learned the spell.", light());
      expect(mor.health).to.equal(5);
    });

    it("knows a spell by reference", () => {
      const ada = knowing(new Hero("Ada", 30), light());
      expect(ada.attack(new Enemy("Mor", 20), light())).to.include({ code: "SPELL_NOT_LEARNED" });
    });
  });
});

describe("Battle", () => {
  const counts = (battle: Battle) => [
    battle.numPeople,
    battle.currentlyBattlingHeroes,
    battle.currentlyBattlingEnemies,
  ];

  it("counts a death once, and for its side if it has one", () => {
    const [ada, mor, pip] = [knowing(new Hero("Ada", 9), light()), new Enemy("Mor", 9), new Person("Pip", 9)];
    const battle = new Battle([ada, mor, pip]);
    expect(counts(battle)).to.eql([3, 1, 1]);
    ada.attack(pip);
    expect(counts(battle)).to.eql([2, 1, 1]);
    ada.attack(mor);
    ada.attack(mor);
    expect(counts(battle)).to.eql([1, 1, 0]);
  });

  it("says who is winning by heads, however health was changed", () => {
    const [ada, mor] = [new Hero("Ada", 1), new Enemy("Mor", 99)];
    const battle = new Battle([ada, mor, new Person("Pip", 5)]);
    expect(battle.whoIsWinning()).to.equal("It's currently a tie!");
    mor.health = 0;
    expect(battle.whoIsWinning()).to.equal("The heroes are currently winning!");
    [ada.health, mor.health] = [0, 1];
    expect(battle.whoIsWinning()).to.equal("The enemies are currently winning!");
  });

  it("counts for itself alone", () => {
    const battles = [new Battle([new Hero("Ada", 1)]), new Battle([new Enemy("Mor", 1), new Enemy("Nox", 0)])];
    expect(battles.map(counts)).to.eql([
      [1, 1, 0],
      [1, 0, 1],
    ]);
  });

  it("throws unless it is given distinct people", () => {
    const ada = new Hero("Ada", 1);
    expect(() => new Battle(ada as any)).to.throw(TypeError, "an array");
    expect(() => new Battle([{} as any])).to.throw(TypeError, "a Person");
    expect(() => new Battle([ada, ada])).to.throw(RangeError, "Ada cannot be in a battle twice");
  });
});
