import { expect } from "chai";
import { cleansUp } from "../support/clean-up.js";
import { needs, needsThat } from "../support/programs.js";
import { emptyVerdict } from "./checker.js";
import { NO_DISKS, canMakeDisks } from "./disks.js";
import { FAULTS, type Fault } from "./faults.js";
import { type Plan, runChaos } from "./run.js";

describe("a short chaos run", function () {
  this.timeout(900_000);
  cleansUp();
  needs("redis");
  const plan: Plan = { seed: 1, topology: "single", processes: 2, groups: 2, commands: 500, faults: 1, seconds: 600 };

  /** `unseen` are the counts that such a run may leave at 0. */
  async function expectFaultless(topology: Plan["topology"], kinds: readonly Fault[], unseen: string[] = []) {
    const run = await runChaos({ ...plan, topology, kinds, groups: 6, commands: 2000, faults: kinds.length });
    expect([run.verdict, run.errors]).to.eql([emptyVerdict(), []]);
    expect(run.tally).to.have.keys(...kinds);
    expect(run.counts.accepted).to.be.greaterThan(1500);
    expect(Object.entries(run.counts).filter(([name, count]) => count === 0 && !unseen.includes(name))).to.eql([]);
  }

  it("on one Redis loses nothing, doubles nothing, ends no match and shows nobody a wrong state", async () => {
    await expectFaultless(
      "single",
      FAULTS.single.filter((kind) => kind !== "full disk"),
    );
  });

  it("does as well through the failovers and a reshard of a cluster", async () => {
    await expectFaultless(
      "cluster",
      ["planned failover", "kill master ahead of replicas", "reshard"],
      ["timeOuts", "pauses"],
    );
  });

  describe("with a disk that fills", () => {
    needsThat(canMakeDisks, NO_DISKS);

    it("does as well on one Redis", async () => {
      await expectFaultless("single", ["full disk"], ["timeOuts", "pauses"]);
    });

    it("does as well on the embedded store", async () => {
      await expectFaultless("embedded", ["full disk", "kill"], ["timeOuts", "pauses", "seatViews", "ticks"]);
    });

    it("is failed by a server that ends a match, removes a room, resumes nothing and gives no time back", async () => {
      const sabotage = "end-match,remove-room,never-resume,no-time-back";
      const kinds = ["game away", "full disk"] as const;
      const { verdict } = await runChaos({ ...plan, topology: "embedded", groups: 6, kinds, faults: 2, sabotage });
      expect(verdict.endedWithoutCause).to.have.length(1);
      expect(verdict.removed).to.have.length(1);
      expect(verdict.stillPaused).not.to.eql([]);
      expect(verdict.timedOutEarly).not.to.eql([]);
    });
  });

  it("is failed by a server that answers before it writes", async () => {
    const { verdict } = await runChaos({ ...plan, processes: 1, kinds: ["kill"], sabotage: "answer-first" });
    expect(verdict.lost).not.to.eql([]);
  });

  it("is failed by a server that does not know a command again", async () => {
    const { verdict } = await runChaos({ ...plan, kinds: ["lose reply"], sabotage: "no-deduplication" });
    expect(verdict.doubled).not.to.eql([]);
  });

  it("is failed by a server that does not wait for replicas", async () => {
    const kinds = ["kill master ahead of replicas"] as const;
    const { verdict } = await runChaos({ ...plan, topology: "sentinel", kinds, sabotage: "no-replica-wait" });
    expect(verdict.lost).not.to.eql([]);
    expect(verdict.refusedTokens).not.to.eql([]);
  });
});
