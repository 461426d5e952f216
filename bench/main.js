import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { chart, ratiosOf, tables } from "./report.js";
import { withSystem } from "./systems.js";
import { WORKLOADS } from "./workloads.js";

const { values: flags } = parseArgs({
  options: {
    rounds: { type: "string" },
    only: { type: "string", default: Object.keys(WORKLOADS).join() },
    systems: { type: "string", default: "" },
  },
});
const chosen = flags.only.split(",");
if (!chosen.every((name) => name in WORKLOADS)) throw new Error(`--only takes ${Object.keys(WORKLOADS).join(", ")}`);
if (process.platform !== "linux" || cpus().length < 2) throw new Error("The benchmark needs Linux and two cores.");

const redis = /v=(\S+)/.exec(execFileSync("redis-server", ["--version"]))[1];
const machine = `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, Redis ${redis}`;
const folder = new URL("results/", import.meta.url);
mkdirSync(folder, { recursive: true });

/** By figure and system, one value for each round. */
const figures = {};
for (const workload of chosen) {
  const { systems, env, measure, rounds = 3 } = WORKLOADS[workload];
  const names = systems.filter((name) => new RegExp(flags.systems, "i").test(name));
  for (let round = 0; round < Number(flags.rounds ?? rounds); round++) {
    // Turn about, so that a machine that drifts favours nobody.
    for (const name of round % 2 === 0 ? names : names.toReversed()) {
      const measured = await withSystem(name, env, (system) => measure(system, name));
      console.error(
        `${workload}, round ${round + 1}, ${name}: ${Object.values(measured)
          .map((value) => Number(value.toPrecision(3)))
          .join(", ")}`,
      );
      for (const [figure, value] of Object.entries(measured)) ((figures[figure] ??= {})[name] ??= []).push(value);
    }
  }
  // After each workload, so that a run that is cut short keeps what it has measured.
  writeFileSync(
    new URL("results.json", folder),
    JSON.stringify({ machine, figures, targets: ratiosOf(figures) }, null, 2),
  );
  writeFileSync(new URL("chart.svg", folder), chart(figures));
}

console.log(`${machine}\n\n${tables(figures, ratiosOf(figures))}\n\nThe same as JSON and as a chart: bench/results/`);
