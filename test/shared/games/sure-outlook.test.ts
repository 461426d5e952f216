import { expect } from "chai";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { DUEL_JUDGE } from "#shared/games/duel/outlook/index.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { MANSION_JUDGE } from "#shared/games/mansion/outlook/index.js";
import { SKIRMISH_JUDGE } from "#shared/games/skirmish/outlook/index.js";
import { selfPlay } from "../../../scripts/outlook/self-play.js";
import * as settings from "../../../scripts/outlook/settings.js";
import { must, startTable } from "../../support/table.js";
import { Stage, card } from "./duel/stage.js";
import { stage } from "./skirmish/stage.js";

const isOpen = (chance: number) => chance > 0 && chance < 1;

describe("the outlook, where the board makes the result certain", () => {
  describe("in a duel", () => {
    function heroChance(hero: object, enemy: object) {
      const duel = new Stage();
      const turnNumber = duel.board.order.indexOf("hero1") + 1;
      return DUEL_JUDGE.outlook(duel.arrange({ hero1: hero, enemy1: enemy }, { turnNumber }).board).chances.hero!;
    }
    const [hero, enemy] = [
      { health: 1, mana: 2, spells: [card("dart", 1, null, 2)] },
      { health: 10, spells: [card("bolt", 9)] },
    ];

    it("is sure of a last blow that can be struck, however weak its caster is", () => {
      expect(heroChance(hero, enemy)).to.equal(1);
    });

    it("is sure of a loss that no move puts off", () => {
      for (const hindrance of [{ mana: 1 }, { spent: ["dart"] }])
        expect(heroChance({ ...hero, ...hindrance }, enemy)).to.equal(0);
      const burning = { ...hero, health: 2, conditions: [{ kind: "burn", amount: 9, turns: 2 }] };
      expect(heroChance(burning, { health: 90 })).to.equal(0);
    });

    it("is not sure where one move does", () => {
      const silencing = card("bell", 1, { kind: "silence", amount: 0, turns: 1 }, 0, 1);
      expect(heroChance({ ...hero, spells: [silencing] }, enemy)).to.satisfy(isOpen);
      expect(heroChance({ ...hero, health: 8, spent: ["dart"] }, enemy)).to.satisfy(isOpen);
    });
  });

  describe("in a skirmish", () => {
    function heroChance(placed: Record<string, string>, changes: Record<string, object>, rest: object = {}) {
      const { skirmish, set } = stage(placed);
      for (const [id, change] of Object.entries(changes)) set(id, change);
      const { field, schedule, progress } = skirmish;
      const units = Object.fromEntries(field.units.map((unit) => [unit.id, unit]));
      const armies = { hero: { points: 300 }, enemy: { points: 300 } };
      return SKIRMISH_JUDGE.outlook({ ...field, ...schedule, ...progress, armies, units, ...rest } as any).chances
        .hero!;
    }

    it("is sure of a spell that fells the last foe, and not of dice", () => {
      const placed = { A9: "wizard", A5: "dragon" };
      const behind = { score: { hero: 0, enemy: 9 }, round: 4 };
      expect(heroChance(placed, { A9: { spells: ["sun-spear"] }, A5: { health: 2 } }, behind)).to.equal(1);
      expect(heroChance({ A6: "knight", A5: "dragon" }, { A5: { health: 1 } }, behind)).to.satisfy(isOpen);
    });

    it("is sure of the last move of the match, which can or cannot reach a beacon", () => {
      const last = { round: 6, score: { hero: 5, enemy: 5 } };
      const acted = { I1: { ready: false } };
      expect(heroChance({ B8: "militia", I1: "dragon" }, acted, last)).to.equal(1);
      expect(heroChance({ A9: "militia", I1: "dragon" }, acted, last)).to.equal(0);
      expect(
        heroChance({ I2: "militia", I1: "dragon" }, { I1: { ready: false, health: 1 }, I2: { speed: 1 } }, last),
      ).to.satisfy(isOpen);
    });

    it("is sure of a lead that is out of reach, unless the leaders could all fall", () => {
      const ahead = { round: 6, score: { hero: 9, enemy: 5 } };
      expect(heroChance({ A9: "militia", B9: "militia", I1: "orc" }, {}, ahead)).to.equal(1);
      expect(heroChance({ A9: "militia", I1: "orc" }, {}, ahead)).to.satisfy(isOpen);
    });
  });

  describe("in a mansion", () => {
    /** The draughts on the usual walk place the exit, at the right end of the middle row. */
    function explorersChance(courage: number, walk = ["up", "right", "down", "down", "up"]) {
      const table = startTable(mansionGame, ["explorer"], { floorplan: [".....", ".....", "....E", ".....", "....."] });
      for (const direction of walk)
        must(table.run({ type: "act", playerId: "explorer1", action: { event: "move", payload: { direction } } }, 0));
      const board = structuredClone(table.state.board) as any;
      board.round = board.house.midnight + 5;
      board.players.explorer1.courage = courage;
      return { ...MANSION_JUDGE.outlook(board), dread: board.house.dread };
    }

    it("is sure of one certain step to the exit, on the last point of courage", () => {
      expect(explorersChance(1)).to.deep.include({
        chances: { explorers: 1, mansion: 0 },
        message: "The explorers have a sure win!",
      });
    });

    it("counts the dread on a longer way, and is not sure while the exit could be elsewhere", () => {
      const back = ["up", "right", "down", "down", "up", "left"];
      const { dread } = explorersChance(1);
      expect(explorersChance(dread + 1, back).chances.explorers).to.equal(1);
      expect(explorersChance(dread, back).chances.explorers).to.be.below(1);
      expect(explorersChance(500, []).chances.explorers).to.satisfy(isOpen);
    });

    it("is sure of a loss with no new room in reach", () => {
      const around = "up down down up left right right left".split(" ");
      expect(explorersChance(1, around).chances.explorers).to.equal(0);
    });
  });

  const kinds = {
    duels: settings.duelOfAnyTeams,
    skirmishes: settings.skirmishAtAnyLimit,
    mansions: settings.anyMansion,
  };
  for (const [kind, settingOf] of Object.entries(kinds)) {
    it(`is borne out by the ${kind} of bots`, () => {
      let sure = 0;
      for (let seed = 1; seed <= 25; seed++) {
        const { positions, winner } = selfPlay(settingOf(new QuickRandom(seed)), "normal", seed);
        const last = positions.at(-1)!.outlook!;
        if (!Object.values(last.chances).includes(1)) continue;
        sure++;
        expect(last.leader, `seed ${seed}`).to.equal(winner);
      }
      expect(sure).to.be.at.least(10);
    });
  }
});
