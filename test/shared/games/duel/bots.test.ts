import { botTurn } from "#shared/engine/driver/bots.js";
import { duelGame } from "#shared/games/duel/game.js";
import { expect } from "chai";
import { Stage, card } from "./stage.js";

const choice = (duel: Stage, bot: string) => duelGame.bots[bot]!(botTurn(duel.table.botRequest(duel.actor)) as any);

function playOut(duel: Stage, botFor: (seatId: string) => string) {
  while (duel.state.turn) {
    const { event, payload } = choice(duel, botFor(duel.actor));
    expect(duel.act(duel.actor, event, payload)).to.equal("ok");
  }
  return duel;
}

function wins(bot: string, other: string, matches: number) {
  return Array.from({ length: matches }, (_, seed) => {
    const side = seed % 2 === 0 ? "hero" : "enemy";
    const duel = playOut(new Stage({ seed }), (seatId) => (seatId.startsWith(side) ? bot : other));
    return duel.state.result!.winner === side;
  }).filter(Boolean).length;
}

describe("the duel's bots", () => {
  for (const bot of Object.keys(duelGame.bots)) {
    it(`${bot} plays every kind of seat to the end, under both rules`, () => {
      for (const rules of ["standard", "classic"]) {
        const duel = playOut(new Stage({ rules, heroes: 2, enemies: 3, neutrals: 1, health: 30 }), () => bot);
        expect(duel.state.result).to.include({ reason: "defeat" });
      }
    });
  }

  it("hard plays the same match again from the same seed", () => {
    const [one, other] = [1, 2].map(() => playOut(new Stage({ seed: 5, health: 40 }), () => "hard").board);
    expect(one).to.eql(other);
  });

  it("greedy takes the most damage now", () => {
    const spells = [card("weak", 1, { kind: "burn", amount: 9, turns: 9 }, 0, 5), card("strong", 1, null, 0, 6)];
    const duel = new Stage().arrange({ hero1: { spells } }, { order: ["hero1", "enemy1"] });
    expect(choice(duel, "greedy").payload).to.eql({ targetId: "enemy1", spellId: "strong" });
  });

  it("hard sees a win two turns off", () => {
    const spells = [card("smash", 1, null, 4, 20), card("hush", 1, { kind: "silence", amount: 0, turns: 1 }, 0, 1)];
    const people = { hero1: { spells, mana: 4, health: 5 }, enemy1: { spells: [card("jab", 9)], health: 21 } };
    const duel = playOut(new Stage().arrange(people, { order: ["hero1", "enemy1"] }), () => "hard");
    expect(duel.state.result).to.include({ winner: "hero" });
  });

  it("each level beats the one below", () => {
    expect(wins("easy", "random", 100)).to.be.at.least(65);
    expect(wins("normal", "easy", 300)).to.be.at.least(195);
    expect(wins("hard", "normal", 8)).to.be.at.least(6);
  });
});
