import { expect } from "chai";
import type { Game } from "#shared/engine/driver/game.js";
import { Table } from "#shared/engine/room/table.js";
import { duelGame } from "#shared/games/duel/game.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { skirmishGame } from "#shared/games/skirmish/game.js";
import { must, startTable } from "../../support/table.js";

const act = (table: Table, playerId: string, event: string, payload = {}, now = 0) =>
  must(table.run({ type: "act", playerId, action: { event, payload } }, now));
const mansion = () =>
  startTable(mansionGame, ["explorer", "explorer"], { floorplan: ["...", "...", "..E"], turnSeconds: 10 });
const MARK = { row: 0, col: 0, mark: "danger" };

describe("a table", () => {
  it("keeps the clock running through the commands of one turn", () => {
    const table = mansion();
    act(table, "explorer1", "move", { direction: "left" }, 3000);
    act(table, "explorer2", "mark", MARK, 4000);
    expect(table.state.turn!.deadline).to.equal(10_000);
    act(table, "explorer2", "move", { direction: "up" }, 5000);
    expect(table.state.turn!.deadline).to.equal(15_000);
  });

  it("forgives missed turns for a move, and not for a mark", () => {
    const table = mansion();
    must(table.run({ type: "timeOut", turnNumber: table.state.turn!.number }, 10_000));
    act(table, "explorer1", "mark", MARK);
    expect(table.state.seats.explorer1!.missed).to.equal(1);
    act(table, "explorer1", "move", { direction: "left" });
    expect(table.state.seats.explorer1!.missed).to.equal(0);
  });

  it("keeps nothing of a move in the middle of which the game threw", () => {
    const { record } = startTable(duelGame, ["hero", "enemy"], { rules: "classic" });
    let faults = 1;
    const faulty: Game = {
      ...duelGame,
      restore(...saved) {
        const match = (duelGame as Game).restore(...saved);
        const play = match.act.bind(match);
        match.act = (...move) => {
          const outcome = play(...move);
          if (faults-- > 0) throw new Error("A fault in the game");
          return outcome;
        };
        return match;
      },
    };
    const [table, sound] = [new Table(faulty, record), new Table(duelGame, record)];
    expect(() => act(table, "hero1", "pass")).to.throw("A fault in the game");
    expect(table.record).to.equal(record);
    expect(act(table, "hero1", "pass")).to.eql(act(sound, "hero1", "pass"));
  });

  it("never fields an army that was chosen under other options", () => {
    const { table } = must(Table.open(skirmishGame, "hero", { pointsLimit: 1000 }));
    for (const side of ["hero", "enemy"])
      must(table.run({ type: "sit", player: { playerId: side, name: side }, side }, 0));
    const loadout = { name: "Flock", units: Array(8).fill({ id: "griffin", upgrades: [] }) };
    must(table.run({ type: "ready", playerId: "hero", loadout }, 0));
    must(table.run({ type: "setOptions", playerId: "hero", options: { pointsLimit: 150 } }, 0));
    for (const playerId of ["hero", "enemy"]) must(table.run({ type: "ready", playerId }, 0));
    const units = Object.values<any>((table.state.board as any).units);
    expect(units.filter(({ name }) => name.startsWith("Griffin"))).to.have.length.below(8);
  });
});
