import { expect } from "chai";
import { compileGame } from "#shared/engine/define/compile.js";
import { SimulatedRoom } from "#shared/engine/testing/simulated-room.js";
import { must } from "../../support/table.js";

/** A turn of 10 s and a timer of 4 s, both begun at 0. */
function match() {
  const game = compileGame({
    id: "toy",
    seats: { player: 3 },
    setup: ({ after }: any) => (after(4000, "bell"), { at: 1 }),
    turn: ({ at }: any) => ({ number: at, seatIds: [`player${at}`] }),
    actions: { step: { run() {} } },
    timers: { bell() {} },
    turnSeconds: 10,
    withdraw: (state: any) => void state.at++,
    board: () => ({}),
  });
  const players = ["A", "B", "C"].map((name) => ({ side: "player", name }));
  const { table } = must(SimulatedRoom.start(game, { turnSeconds: 10 }, players, { heard() {} })).room;
  return { table, waits: () => [table.state.turn!.deadline, table.record.secret.timers!.bell!.due] };
}

const PAUSE = { type: "pause", reason: "fault", outages: [] } as const as any;

describe("a pause", () => {
  it("gives back what an outage of the same length would, and each only once", () => {
    const [paused, away] = [match(), match()];
    must(paused.table.run(PAUSE, 3000));
    for (const now of [50_000, 60_000]) {
      must(paused.table.run({ type: "resume" }, now));
      must(away.table.run({ type: "giveTimeBack", outages: [{ from: 3000, to: 50_000 }] }, now));
    }
    expect([paused.waits(), away.waits()]).to.eql(Array(2).fill([59_000, 53_000]));
  });

  it("is not paid twice for an outage inside it, and keeps one from before it", () => {
    const { table, waits } = match();
    must(table.run({ ...PAUSE, outages: [{ from: 1000, to: 6000 }] }, 7000));
    const outages = [
      { from: 1000, to: 6000 },
      { from: 8000, to: 20_000 },
    ];
    must(table.run({ type: "giveTimeBack", outages }, 20_000));
    must(table.run({ type: "resume" }, 30_000));
    must(table.run({ type: "giveTimeBack", outages }, 30_000));
    expect(waits()).to.eql([42_000, 36_000]);
  });

  it("refuses actions, clocks and timers, and lets a player come back or give up", () => {
    const { table, waits } = match();
    must(table.run(PAUSE, 1000));
    const action = { event: "step", payload: {} };
    for (const command of [
      { type: "act", playerId: "player0", action },
      { type: "fire" },
      { type: "timeOut", turnNumber: 1 },
    ]) {
      expect(table.run(command as any, 99_000)).to.include({ code: "PAUSED" });
    }
    must(table.run({ type: "sit", player: { playerId: "player0", name: "A" }, side: "player" }, 99_000));
    must(table.run({ type: "resign", playerId: "player0" }, 99_000));
    must(table.run({ type: "resume" }, 100_000));
    expect(waits()).to.eql([112_000, 105_000]);
  });

  it("starts a clock again that had run out", () => {
    const { table, waits } = match();
    must(table.run(PAUSE, 10_000));
    must(table.run({ type: "resume" }, 50_000));
    expect(waits()).to.eql([62_000, 52_000]);
  });
});
