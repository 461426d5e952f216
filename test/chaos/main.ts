import { parseArgs } from "node:util";
import { cleanUp } from "../support/clean-up.js";
import { runChaos } from "./run.js";

const DEFAULTS = { seed: 1, processes: 3, groups: 12, commands: 100_000, faults: 100, seconds: 900 };

const flags = Object.fromEntries(
  [...Object.keys(DEFAULTS), "sabotage"].map((name) => [name, { type: "string" } as const]),
);
const { sabotage, ...given } = parseArgs({ options: flags }).values as Record<string, string>;
const plan = {
  ...DEFAULTS,
  ...Object.fromEntries(Object.entries(given).map(([name, value]) => [name, Number(value)])),
};

try {
  const { verdict, recoveries, tally, ...counts } = await runChaos({ ...plan, sabotage }, console.log);
  const percentile = (share: number) => recoveries[Math.ceil(recoveries.length * share) - 1];
  console.log(
    `${counts.commands} commands (${counts.accepted} accepted), ${plan.processes} processes, ${counts.views} views`,
  );
  console.log(`${counts.faults} faults:`, tally);
  console.log(
    `Playing again after a kill (${recoveries.length} times): median ${percentile(0.5)} ms, 99th percentile ${percentile(0.99)} ms`,
  );
  for (const [kind, cases] of Object.entries(verdict)) console.log(`${kind}: ${cases.length}`, ...cases.slice(0, 3));
  const isWhole = counts.commands >= plan.commands && counts.faults >= plan.faults;
  if (!isWhole) console.log("The time ran out before the planned commands and faults.");
  process.exitCode = isWhole && Object.values(verdict).flat().length === 0 ? 0 : 1;
} finally {
  await cleanUp();
}
process.exit();
