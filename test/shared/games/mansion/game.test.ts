import { expect } from "chai";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import type { MansionBoard } from "#shared/games/mansion/index.js";
import { DIRECTIONS, HauntedMansion } from "#shared/games/mansion/index.js";
import { patchBetween } from "#shared/engine/protocol/patch.js";
import type { RoomCommand } from "#shared/engine/room/record.js";
import { Table } from "#shared/engine/room/table.js";
import { must, startTable } from "../../../support/table.js";

const PAIR = ["explorer", "explorer"];
const boardOf = (table: Table) => table.state.board as MansionBoard;
const act = (playerId: string, event: string, payload: any): RoomCommand => ({
  type: "act",
  playerId,
  action: { event, payload },
});
const move = (playerId: string, direction: string) => act(playerId, "move", { direction });
const stored = (table: Table) => new Table(mansionGame, frozen(JSON.parse(JSON.stringify(table.record))));

function frozen<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** Mostly moves, legal or not. */
function anyCommand(table: Table, random: QuickRandom): RoomCommand {
  const playerId = random.pick(Object.keys(table.state.seats));
  const roll = random.below(200);
  if (roll === 0) return { type: "resign", playerId };
  if (roll < 6) return { type: "timeOut", turnNumber: table.state.turn!.number };
  if (roll < 16)
    return act(playerId, "mark", { row: random.below(6), col: random.below(6), mark: random.pick(["go", null]) });
  return move(playerId, random.pick(DIRECTIONS));
}

describe("the mansion in a room", () => {
  it("carries on from storage exactly as it would have in memory", () => {
    for (let seed = 0; seed < 16; seed++) {
      const random = new QuickRandom(seed);
      const options = { seed, size: 5 + (seed % 3), difficulty: "hard", rules: seed % 8 ? "standard" : "classic" };
      const table = startTable(mansionGame, Array(1 + (seed % 3)).fill("explorer"), options);
      while (table.state.result === null) {
        const command = anyCommand(table, random);
        const restored = stored(table);
        frozen(table.record);
        expect(JSON.stringify(restored.run(command, 0))).to.equal(JSON.stringify(table.run(command, 0)));
      }
    }
  });

  it("keeps the frights that a match began with", () => {
    const table = startTable(mansionGame, ["explorer"], { floorplan: ["...", "G..", "..E"] });
    BESTIARY.ghost.fright = 99;
    try {
      const restored = stored(table);
      must(restored.run(move("explorer1", "left"), 0));
      expect(boardOf(restored).players.explorer1!.courage).to.equal(140);
    } finally {
      BESTIARY.ghost.fright = 10;
    }
  });

  it("lists as legal just the moves that it takes", () => {
    const table = startTable(mansionGame, ["explorer"], { floorplan: ["U..", "...", "..E"] });
    for (const direction of ["left", "up"]) must(table.run(move("explorer1", direction), 0));
    const taken = DIRECTIONS.filter((direction) => stored(table).run(move("explorer1", direction), 0).ok);
    expect(taken).to.deep.equal(["right", "down"]);
    expect(table.legalActions("explorer1")).to.deep.equal(
      taken.map((direction) => ({ event: "move", payload: { direction } })),
    );
  });

  it("patches only what a step changed", () => {
    const table = startTable(mansionGame, PAIR, { size: 25, seed: 1 });
    const before = boardOf(table);
    must(table.run(move("explorer1", "left"), 0));
    const paths = patchBetween(before, boardOf(table)).map(({ path }) => path);
    expect(paths).to.have.members(["/players/explorer1/col", "/players/explorer1/moved", "/rooms/12/11"]);
  });

  it("takes a mark from someone who has moved", () => {
    const table = startTable(mansionGame, PAIR, { seed: 1 });
    must(table.run(move("explorer1", "left"), 0));
    must(table.run(act("explorer1", "mark", { row: 0, col: 0, mark: "go" }), 0));
    expect(boardOf(table).marks).to.deep.equal([{ row: 0, col: 0, mark: "go", seatId: "explorer1" }]);
    expect(table.state.turn).to.deep.include({ number: 1, seatIds: ["explorer2"] });
  });

  it("ends the round when the one who was awaited resigns, and the match when the last does", () => {
    const table = startTable(mansionGame, PAIR, { seed: 1 });
    must(table.run(move("explorer1", "left"), 0));
    must(table.run({ type: "resign", playerId: "explorer2" }, 0));
    expect(table.state.turn).to.deep.include({ number: 2, seatIds: ["explorer1"] });
    expect(table.run({ type: "resign", playerId: "explorer2" }, 0).ok).to.equal(false);
    must(table.run({ type: "resign", playerId: "explorer1" }, 0));
    expect(table.state.result).to.deep.equal({ winner: "mansion", reason: "resignation", winners: [] });
  });

  it("reveals the whole map at the end, and not before", () => {
    const table = startTable(mansionGame, PAIR, { floorplan: ["GS.", "..E", "..."] });
    must(table.run(move("explorer1", "right"), 0));
    expect(boardOf(table).rooms[0]).to.deep.equal([null, null, null]);
    must(table.run(move("explorer2", "right"), 0));
    const [ghost, snack] = boardOf(table).rooms[0]!;
    expect(ghost).to.nested.include({ explored: false, "monster.kind": "ghost" });
    expect(snack).to.include({ snack: "waiting" });
    expect(table.state.result).to.deep.equal({
      winner: "explorers",
      reason: "escape",
      winners: ["explorer1", "explorer2"],
    });
  });

  it("shows the same to the end when every room that no step or clue reached is changed", () => {
    let compared = 0;
    for (let seed = 0; seed < 40; seed++) {
      const random = new QuickRandom(seed);
      const floorplan = new HauntedMansion({ seed, size: 11, difficulty: "hard" }).floorplan;
      const table = startTable(mansionGame, PAIR, { seed, floorplan });
      const seen = (at: Table, command: RoomCommand) => {
        const change = at.run(command, 0);
        return JSON.stringify([change.ok ? change.events : change, at.state, at.legalActions("explorer1")]);
      };
      const frames: [RoomCommand, string][] = [];
      let board = boardOf(table);
      while (frames.length < 60) {
        const command = anyCommand(table, random);
        const frame = seen(table, command);
        if (table.state.result) break;
        frames.push([command, frame]);
        board = boardOf(table);
      }

      const isNear = (row: number, col: number, steps: number) =>
        board.rooms.some((rooms, r) => rooms.some((room, c) => room && Math.abs(r - row) + Math.abs(c - col) <= steps));
      const letters = floorplan.map((line, row) =>
        [...line].map((letter, col) => {
          if (letter === "E" || isNear(row, col, 0)) return letter;
          return isNear(row, col, 1) ? (".S".includes(letter) ? "S" : "W") : random.pick([..."....SGP"]);
        }),
      );
      const exitRow = floorplan.findIndex((line) => line.includes("E"));
      const exitCol = floorplan[exitRow]!.indexOf("E");
      if (!isNear(exitRow, exitCol, 5) && !isNear(10 - exitRow, 10 - exitCol, 5)) {
        letters[exitRow]![exitCol] = ".";
        letters[10 - exitRow]![10 - exitCol] = "E";
      }
      const other = letters.map((line) => line.join(""));
      if (!HauntedMansion.build({ floorplan: other }).ok) continue;
      compared++;
      const twin = startTable(mansionGame, PAIR, { seed, floorplan: other });
      for (const [command, frame] of frames) expect(seen(twin, command)).to.equal(frame);
    }
    expect(compared).to.be.above(25);
  });
});
