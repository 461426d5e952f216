import { parseArgs } from "node:util";
import { cleanUp } from "../support/clean-up.js";
import { FAULTS, type Fault } from "./faults.js";
import { type Plan, runChaos } from "./run.js";

const NUMBERS = { seed: 1, runs: 1, processes: 3, groups: 12, commands: 50_000, faults: 50, seconds: 900 };

const flags = Object.fromEntries(
  [...Object.keys(NUMBERS), "topology", "kinds", "sabotage"].map((name) => [name, { type: "string" } as const]),
);
const values = parseArgs({ options: flags }).values as Record<string, string | undefined>;
const { topology = "single", kinds, sabotage, ...given } = values;
const { runs, ...numbers } = {
  ...NUMBERS,
  ...Object.fromEntries(Object.entries(given).map(([name, value]) => [name, Number(value)])),
};
const plan = { ...numbers, topology, kinds: kinds?.split(","), sabotage } as Plan;
const known: readonly Fault[] | undefined = FAULTS[plan.topology];
if (!known) throw new Error(`--topology takes ${Object.keys(FAULTS).join(", ")}`);
if (plan.kinds?.some((kind) => !known.includes(kind))) throw new Error(`--kinds takes some of: ${known.join()}`);

/** False if anything went wrong. */
async function runAndReport(seed: number): Promise<boolean> {
  const { verdict, counts, tally, recoveries, errors } = await runChaos({ ...plan, seed }, console.log);
  console.log(`Run ${JSON.stringify({ topology, seed, ...counts, tally })}`);
  recoveries.sort((one, other) => one - other);
  const [median, worst] = [0.5, 0.99].map((share) => recoveries[Math.ceil(recoveries.length * share) - 1]);
  console.log(
    `Playing again after a kill (${recoveries.length} times): median ${median} ms, 99th percentile ${worst} ms`,
  );
  const findings = Object.entries({ ...verdict, errors });
  for (const [kind, cases] of findings) console.log(`${kind}: ${cases.length}`, ...cases.slice(0, 5));
  const isWhole = counts.commands >= plan.commands && counts.faults >= plan.faults;
  if (!isWhole) console.log("The time ran out before the planned commands and faults.");
  return isWhole && findings.every(([, cases]) => cases.length === 0);
}

for (let run = 0; run < runs; run++) {
  if (!(await runAndReport(plan.seed + run).finally(cleanUp))) process.exitCode = 1;
}
process.exit();
