import { expect } from "chai";
import { cleansUp } from "../support/clean-up.js";
import { needs } from "../support/programs.js";
import { FAULTS, runChaos } from "./run.js";

describe("a short chaos run", function () {
  this.timeout(180_000);
  cleansUp();
  needs("redis");
  const plan = { seed: 1, processes: 2, groups: 3, commands: 500, faults: 1, seconds: 90 };

  it("loses nothing, doubles nothing and leaves no viewer astray", async () => {
    const { verdict, tally, accepted } = await runChaos({
      ...plan,
      processes: 3,
      groups: 6,
      commands: 2000,
      faults: FAULTS.length,
    });
    expect(verdict).to.eql({ lost: [], doubled: [], refusedYetApplied: [], astray: [] });
    expect(tally).to.have.keys(...FAULTS);
    expect(accepted).to.be.greaterThan(1500);
  });

  it("is failed by a server that answers before it writes", async () => {
    const { verdict } = await runChaos({ ...plan, processes: 1, kinds: ["kill"], sabotage: "answer-first" });
    expect(verdict.lost).not.to.eql([]);
  });

  it("is failed by a server that does not know a command again", async () => {
    const { verdict } = await runChaos({ ...plan, kinds: ["lose reply"], sabotage: "no-deduplication" });
    expect(verdict.doubled).not.to.eql([]);
  });
});
