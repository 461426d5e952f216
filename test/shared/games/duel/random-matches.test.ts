import { QuickRandom } from "#shared/engine/chance/random.js";
import { duelGame } from "#shared/games/duel/game.js";
import { type DuelBoard, SPELLS, previewAction } from "#shared/games/duel/index.js";
import type { Action } from "#shared/engine/protocol/state.js";
import type { RoomCommand } from "#shared/engine/room/record.js";
import { Table } from "#shared/engine/room/table.js";
import { expect } from "chai";
import { must } from "../../../support/table.js";
import { Stage } from "./stage.js";

function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** Plays seeded matches of every shape. `step` is given each command, and must run it. */
function atEachStep(matches: number, step: (duel: Stage, command: RoomCommand) => void) {
  for (let seed = 0; seed < matches; seed++) {
    const random = new QuickRandom(seed);
    const [heroes, enemies] = [1 + random.below(4), 1 + random.below(4)];
    const rules = seed % 4 === 3 ? "classic" : "standard";
    const duel = new Stage({ seed, rules, heroes, enemies, neutrals: random.below(3), health: 40 });
    while (duel.state.turn) {
      const living = duel.board.order.filter((seatId) => duel.person(seatId).health > 0);
      const roll = random.below(100);
      if (roll === 0) step(duel, { type: "resign", playerId: random.pick(living) });
      else if (roll < 4) step(duel, { type: "timeOut", turnNumber: duel.state.turn.number });
      else step(duel, { type: "act", playerId: duel.actor, action: random.pick(duel.table.legalActions(duel.actor)) });
    }
  }
}

describe("seeded random duels", () => {
  it("carry on from their stored form exactly as they would have, and never change what they gave out", () => {
    atEachStep(24, ({ table }, command) => {
      const restored = new Table(duelGame, frozen(JSON.parse(JSON.stringify(frozen(table.record)))));
      expect(JSON.stringify(restored.run(command, 0))).to.equal(JSON.stringify(must(table.run(command, 0))));
    });
  });

  it("list as legal exactly the actions that they take", () => {
    atEachStep(4, (duel, command) => {
      const { actor, table } = duel;
      const legal = new Set(table.legalActions(actor).map((action) => JSON.stringify(action)));
      const all: Action[] = SPELLS.flatMap(({ id: spellId }) => [
        { event: "learnSpell", payload: { spellId } },
        ...duel.board.order.map((targetId) => ({ event: "attack", payload: { targetId, spellId } })),
      ]);
      for (const action of [...all, { event: "pass", payload: {} }]) {
        const isLegal = legal.has(JSON.stringify(action));
        const taken = (isLegal ? new Table(duelGame, table.record) : table).run(
          { type: "act", playerId: actor, action },
          0,
        );
        if (taken.ok !== isLegal) expect.fail(`${JSON.stringify(action)} is ${isLegal ? "refused" : "not listed"}`);
      }
      must(table.run(command, 0));
    });
  });

  it("keep health, mana and the head counts true", () => {
    atEachStep(24, (duel, command) => {
      must(duel.table.run(command, 0));
      const people = Object.values(duel.board.people);
      expect(people.filter(({ health, mana }) => !(health >= 0 && health <= 40 && mana >= 0 && mana <= 10))).to.eql([]);
      const living = people.filter(({ health }) => health > 0);
      const [heroes, enemies] = ["hero", "enemy"].map((side) => living.filter((person) => person.side === side).length);
      expect(duel.board).to.include({
        numPeople: living.length,
        currentlyBattlingHeroes: heroes,
        currentlyBattlingEnemies: enemies,
      });
      expect(duel.state.result?.winner).to.equal(heroes === 0 ? "enemy" : enemies === 0 ? "hero" : undefined);
    });
  });

  it("do what the preview said", () => {
    atEachStep(12, (duel, command) => {
      const before = frozen(duel.board);
      must(duel.table.run(command, 0));
      if (command.type !== "act") return;
      const changes = (field: "health" | "mana") => {
        const all = before.order.map((seatId) => [seatId, duel.person(seatId)[field] - before.people[seatId]![field]]);
        return Object.fromEntries(all.filter(([, change]) => change !== 0));
      };
      const preview = must(previewAction(before, command.playerId, command.action));
      expect(preview).to.deep.include({ health: changes("health"), mana: changes("mana") });
      expect(preview.falls).to.have.length(before.numPeople - duel.board.numPeople);
    });
  });
});

describe("previewAction", () => {
  it("speaks for any seat as if it were its turn, and gives the room's refusals", () => {
    const board: DuelBoard = new Stage({ rules: "classic" }).board;
    const learn = (spellId: string) => previewAction(board, "enemy1", { event: "learnSpell", payload: { spellId } });
    expect(learn("reaping")).to.include({ ok: true, summary: "enemy1 learns Reaping." });
    expect(learn("judgement")).to.include({ code: "WRONG_ALIGNMENT" });
    expect(previewAction(board, "toString", { event: "pass", payload: {} })).to.include({ code: "NOT_SEATED" });
  });
});
