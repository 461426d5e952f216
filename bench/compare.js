// What a change costs: a duel's CPU per command in one built checkout, against that in another.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { warmedUp } from "./cost.js";
import { scaled } from "./scale.js";
import { percentile } from "./statistics.js";
import { OURS, SYSTEMS, inNode, withSystem } from "./systems.js";
import { FIRST_RELEASE, verdict } from "./targets.js";

const [ROOMS, SPELLS, SPELL_SECONDS] = [250, scaled(14), 0.5];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "24" } },
});
const [before, after = "."] = positionals;
const rounds = Number(flags.rounds);
if (!before) throw new Error("Name the checkout to compare with: npm run bench:compare -- BEFORE [AFTER]");
if (!Number.isInteger(rounds) || rounds < 2) throw new Error("--rounds takes a whole number, 2 or more.");

for (const [name, folder] of Object.entries({ before, after })) {
  const program = resolve(folder, "dist/cli/src/main.js");
  if (!existsSync(program)) throw new Error(`${program} is missing. Run npm ci in ${folder}.`);
  SYSTEMS[name] = { ...SYSTEMS[OURS], command: inNode(program, "serve") };
}

/**
 * The two take turns in short spells, so that noise falls on both. The median spell leaves out a pause in either.
 * Each is also charged for the other's spell, so that work which it puts off still counts.
 */
async function medianRatio(systems) {
  const loads = {};
  for (const name in systems) loads[name] = await warmedUp(systems[name], ROOMS);
  const cpu = () => ({ before: systems.before.cpu().total, after: systems.after.cpu().total });
  const ratios = [];
  for (let spell = 0; spell < SPELLS; spell++) {
    const [cpuBefore, commands] = [cpu(), {}];
    for (const name in systems) commands[name] = (await loads[name]("closedLoop", { seconds: SPELL_SECONDS })).commands;
    const cpuAfter = cpu();
    const cost = (name) => (cpuAfter[name] - cpuBefore[name]) / commands[name];
    ratios.push(cost("after") / cost("before"));
  }
  return percentile(ratios, 0.5);
}

const ratios = [];
for (let round = 0; round < rounds; round++) {
  const [first, second] = round % 2 === 0 ? ["before", "after"] : ["after", "before"];
  const ratio = await withSystem(first, {}, (one) =>
    withSystem(second, {}, (other) => medianRatio({ [first]: one, [second]: other })),
  );
  console.error(`Round ${round + 1}: ${ratio.toFixed(3)}`);
  ratios.push(ratio);
}

const sum = (values) => values.reduce((total, value) => total + value);
const mean = sum(ratios) / rounds;
const margin = 2 * Math.sqrt(sum(ratios.map((ratio) => (ratio - mean) ** 2)) / (rounds - 1) / rounds);
console.log(`CPU per command, after against before: ${mean.toFixed(3)} ± ${margin.toFixed(3)} (two standard errors)`);
const { stdout: commit } = spawnSync("git", ["rev-parse", "HEAD"], { cwd: before, encoding: "utf8" });
if (commit?.trim() === FIRST_RELEASE.commit) console.log(`Against the first release, ${verdict(mean, FIRST_RELEASE)}`);
