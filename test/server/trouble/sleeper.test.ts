import { expect } from "chai";
import { Heartbeat } from "#server/core/rooms/heartbeat.js";
import { MemoryStore } from "../../simulation/memory-store.js";

describe("a process that was asleep, and is the first to beat after a gap", () => {
  async function outagesAfterGap(connections: number) {
    let now = Date.UTC(2031, 0, 1);
    const memory = new MemoryStore(() => now);
    const space = { isFull: false, measure: async () => undefined, throwIfFull: () => undefined };
    const [other, sleeper] = [connections, 0].map((open) => {
      const activity = { connections: open, isAsleep: open === 0, wokeAt: 0, touch: () => undefined };
      return new Heartbeat({ store: memory.direct(), space, games: [{ id: "duel" }], activity } as any);
    }) as [Heartbeat, Heartbeat];
    await Promise.all(sleeper.beatAll());
    now += 10_000;
    await Promise.all(sleeper.beatAll());
    await Promise.all(other.beatAll());
    now += 15_000;
    return (await sleeper.outagesOf("room")).map(({ from, to }) => to - from);
  }

  it("counts it as an outage if another process had people until then", async () => {
    expect(await outagesAfterGap(1)).to.eql([15_000]);
  });

  it("counts nothing if nobody was there", async () => {
    expect(await outagesAfterGap(0)).to.eql([]);
  });
});
