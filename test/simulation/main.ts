import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { loadPrograms } from "./fleet.js";
import type { Edit } from "./programs.js";
import { simulate } from "./simulate.js";
import { WISHES } from "./wishes.js";

const USAGE = "Usage: npm run simulate -- [--seed 7] [--seeds 1000] [--steps 25] [--plant <name or number>]";
const text = { type: "string" } as const;

function readFlags() {
  const { values } = parseArgs({ options: { seed: text, seeds: text, steps: text, plant: text } });
  const whole = (name: "seed" | "seeds" | "steps", usual: number) => {
    if (!/^\d{1,9}$/.test(values[name] ?? "0")) throw new Error(`--${name} must be a whole number.`);
    return Number(values[name] ?? usual);
  };
  const planted: { name: string; edits: Edit[] }[] = JSON.parse(
    readFileSync(new URL("planted.json", import.meta.url), "utf8"),
  );
  const plant = planted.find(({ name }, at) => values.plant === name || values.plant === `${at + 1}`);
  if (values.plant !== undefined && !plant)
    throw new Error(`--plant must be a name in planted.json, or 1 to ${planted.length}.`);
  return { first: whole("seed", 1), count: whole("seeds", 1), steps: whole("steps", 25), plant };
}

let flags;
try {
  flags = readFlags();
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  process.exit(2);
}

const programs = await loadPrograms(flags.plant?.edits);
const total = { seeds: 0, failed: 0, commands: 0, moves: 0, faults: 0, simulatedMs: 0 };
const unsent = new Set(Object.keys(WISHES));
const startedAt = performance.now();
let digest = "";
// A planted fault needs to be found only once.
for (let seed = flags.first; total.seeds < flags.count && !(flags.plant && total.failed); seed++) {
  const before = process.cpuUsage();
  const run = await simulate(seed, programs, flags.steps);
  // All of a seed's world is garbage now, and this is the one moment at which collecting costs little.
  await delay(0);
  globalThis.gc?.();
  const { user, system } = process.cpuUsage(before);
  console.error(
    `seed ${seed}: ${run.commands} commands, ${run.faults} faults, ${(run.simulatedMs / 86_400_000).toFixed(3)} days, ${((user + system) / 1e6).toFixed(1)} s of CPU, ${run.failure?.rule.split("\n")[0] ?? "clean"}`,
  );
  total.seeds++;
  for (const count of ["commands", "moves", "faults", "simulatedMs"] as const) total[count] += run[count];
  for (const event of run.accepted) unsent.delete(event);
  ({ digest } = run);
  if (!run.failure) continue;
  total.failed++;
  console.log(
    `Seed ${seed} broke a rule. ${run.failure.rule}\n${run.failure.steps.map((step) => `  ${step}\n`).join("")}`,
  );
}
const { seeds, failed, commands, moves, faults, simulatedMs } = total;
const perSecond = Math.round((commands * 1000) / (performance.now() - startedAt));
console.log(
  `${seeds} seeds, ${failed} failed: ${commands} commands (${moves} moves, ${perSecond} a second), ${faults} faults, ${(simulatedMs / 86_400_000).toFixed(2)} days`,
);
const isThin = seeds >= 10 && !failed && unsent.size > 0;
if (isThin) console.log(`Never accepted: ${[...unsent].join(", ")}`);
console.log(`digest ${digest}`);
process.exit(failed > 0 || isThin ? 1 : 0);
