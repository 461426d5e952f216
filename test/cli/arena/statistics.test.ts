import { Progress } from "#cli/common/progress.js";
import { rateOf, spreadOf } from "#cli/arena/statistics.js";
import { expect } from "chai";

describe("the arena's statistics", () => {
  it("gives Wilson's interval, also at the edges", () => {
    expect(rateOf(50, 100)).to.include({ rate: 0.5, low: 0.4038, high: 0.5962 });
    expect(rateOf(0, 20)).to.include({ rate: 0, low: 0, high: 0.1611 });
    expect(rateOf(20, 20)).to.include({ rate: 1, low: 0.8389, high: 1 });
    expect(rateOf(0, 0)).to.include({ rate: null });
  });

  it("gives the median of an odd and an even count", () => {
    expect(spreadOf([10, 2, 3])).to.eql({ median: 3, mean: 5, least: 2, most: 10 });
    expect(spreadOf([10, 2, 3, 9])).to.include({ median: 6 });
  });
});

describe("the arena's progress bar", () => {
  it("is drawn on a terminal only, below what bots print", () => {
    const [terminal, pipe] = [true, false].map((isTTY) => {
      let written = "";
      const progress = new Progress({ isTTY, write: (text: string) => (written += text) } as any);
      progress.start(2);
      progress.step();
      progress.print("hello");
      return written;
    });
    expect(terminal).to.match(/hello\n.*█{15}░{15} 1\/2 matches/s);
    expect(pipe).to.equal("hello\n");
  });
});
