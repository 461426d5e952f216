import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { ROOT } from "./programs.js";

function simulate(...flags: (string | number)[]) {
  return new Promise<{ status: unknown; text: string; digest?: string }>((resolve) => {
    execFile(
      process.execPath,
      ["--import", "tsx", "test/simulation/main.ts", ...flags.map(String)],
      { cwd: ROOT },
      (error, text) => resolve({ status: error?.code ?? 0, text, digest: /digest (\w+)\n$/.exec(text)?.[1] }),
    );
  });
}

describe("the simulation", function () {
  this.timeout(900_000);

  // A seed takes another course when the code changes, so each find has a plain test in late-and-twice.test.ts.
  it("breaks no rule in a fixed set of seeds, sends every event, and repeats a seed in another process", async () => {
    const all = await simulate("--seeds", 10);
    expect(all.status, all.text).to.equal(0);
    expect(all.digest).to.have.length(32);
    expect((await simulate("--seed", 10)).digest).to.equal(all.digest);
  });

  it("has planted faults that all still fit the source", () => {
    const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
    for (const { name, edits } of JSON.parse(read("test/simulation/planted.json")))
      for (const { file, find } of edits)
        expect(read(`server/src/${file}`).includes(find), `${name}: ${find}`).to.equal(true);
  });

  it("finds a planted fault, and names the seed, the rule and the steps", async () => {
    const { status, text } = await simulate("--plant", 2, "--seeds", 12);
    expect(status).to.equal(1);
    expect(text).to.match(/^Seed \d+ broke a rule\. Today's daily stays hidden.*\n {2}[\d.]+ s /);
  });

  it("refuses a flag that it cannot read", async () => {
    expect((await simulate("--seed", "seven")).status).to.equal(2);
  });
});
