import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { chart, tables } from "./report.js";
import { SCALE } from "./scale.js";
import { judge } from "./targets.js";
import { WORKLOADS } from "./workloads.js";

const { values: flags } = parseArgs({
  options: {
    rounds: { type: "string" },
    only: { type: "string", default: Object.keys(WORKLOADS).join() },
    systems: { type: "string", default: "" },
  },
});
const chosen = flags.only.split(",");
const systemsOf = (workload) => WORKLOADS[workload].systems.filter((name) => new RegExp(flags.systems, "i").test(name));
if (!chosen.every((name) => name in WORKLOADS)) throw new Error(`--only takes ${Object.keys(WORKLOADS).join(", ")}`);
if (chosen.flatMap(systemsOf).length === 0) throw new Error("--systems matches no system of those workloads.");
if (!/^[1-9]\d*$/.test(flags.rounds ?? "1")) throw new Error("--rounds takes a whole number, 1 or more.");
if (process.platform !== "linux" || cpus().length < 2) throw new Error("The benchmark needs Linux and two cores.");

const redis = /v=(\S+)/.exec(execFileSync("redis-server", ["--version"]))[1];
const machine = `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, Redis ${redis}`;
const folder = new URL("results/", import.meta.url);
mkdirSync(folder, { recursive: true });

/** By figure and system, one value for each round. A round that failed leaves a gap. */
const figures = {};
const failures = [];
const minutes = () => (performance.now() / 60_000).toFixed(1);

function report() {
  const caveat = SCALE < 1 ? [`With BENCH_SCALE=${SCALE}, these figures and verdicts mean nothing.`] : [];
  return [`${machine}, in ${minutes()} minutes`, ...caveat, tables(figures, judge(figures)), ...failures].join("\n\n");
}

function save() {
  const results = { machine, scale: SCALE, figures, targets: judge(figures), failures };
  writeFileSync(new URL("results.json", folder), JSON.stringify(results, null, 2));
  writeFileSync(new URL("results.md", folder), `${report()}\n`);
  writeFileSync(new URL("chart.svg", folder), chart(figures));
}

async function measure(workload, round, name) {
  const label = `${workload}, round ${round + 1}, ${name}`;
  try {
    const measured = Object.entries(await WORKLOADS[workload].measure(name));
    for (const [figure, value] of measured) {
      if (!Number.isFinite(value)) throw new Error(`"${figure}" came to ${value}.`);
      ((figures[figure] ??= {})[name] ??= [])[round] = value;
    }
    console.error(`[${minutes()} min] ${label}: ${measured.map(([, value]) => +value.toPrecision(3)).join(", ")}`);
  } catch (error) {
    failures.push(`FAILED: ${label}: ${error.message}`);
    console.error(`[${minutes()} min] ${label} failed:`, error);
    process.exitCode = 1;
  }
  save();
}

for (const workload of chosen) {
  const names = systemsOf(workload);
  for (let round = 0; round < Number(flags.rounds ?? WORKLOADS[workload].rounds); round++) {
    // Turn about, so that a machine that drifts favours nobody.
    for (const name of round % 2 === 0 ? names : names.toReversed()) await measure(workload, round, name);
  }
}

console.log(`${report()}\n\nThe same as JSON and as a chart: bench/results/`);
