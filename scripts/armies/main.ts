// npm run armies:search [-- --seed 1 --points 300 --generations 12]: breeds armies by self-play, and says whether any
// list is too good, and whether anything in the catalogue is not worth its price.
import { parseArgs } from "node:util";
import { z } from "zod";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { check } from "#shared/engine/core/check.js";
import { UNITS, UPGRADES } from "#shared/games/skirmish/army/catalogue.js";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { readyMadeArmies } from "#shared/games/skirmish/army/ready-made.js";
import { SIDES, THE_SIDE, otherSide } from "#shared/games/skirmish/army/side.js";
import { writeArmyList } from "#shared/games/skirmish/army/write-list.js";
import { bestAgainst, searchArmies } from "./search.js";

const LISTED = 20;
const FINAL_MATCHES = 1800;

const whole = z.coerce.number().int();
const FLAGS = z.object({
  seed: whole.default(1),
  points: whole.min(POINTS_LIMIT.least).max(POINTS_LIMIT.most).default(POINTS_LIMIT.usual),
  generations: whole.min(1).default(12),
});

function inOneLine(army: ArmyList): string {
  const lines = writeArmyList(army).split("\n").slice(1, -2);
  return lines.map((line) => line.replace(/^1x | \(\d+ pts\)$/g, "")).join("; ");
}

function percent(rate: number): string {
  const margin = 1.96 * Math.sqrt((rate * (1 - rate)) / FINAL_MATCHES);
  return `${(100 * rate).toFixed(1)}% (±${(100 * margin).toFixed(1)}) of ${FINAL_MATCHES} matches`;
}

function unused(onSale: readonly { id: string; name: string }[], armies: ArmyList[]): string {
  const used = new Set(armies.flatMap(({ units }) => units.flatMap(({ id, upgrades }) => [id, ...upgrades])));
  return onSale.flatMap(({ id, name }) => (used.has(id) ? [] : name)).join(", ") || "none";
}

const text = { type: "string" } as const;
const flags = check(FLAGS, parseArgs({ options: { seed: text, points: text, generations: text } }).values, "flags");
if (!flags.ok) throw new Error(flags.message);
const { seed, points, generations } = flags.value;
const random = new QuickRandom(seed);
const found = searchArmies({ pointsLimit: points, generations, survivors: 40, matches: 24 }, random);

for (const side of SIDES) {
  const [foe, listed] = [otherSide(side), found[side].slice(0, LISTED)];
  console.log(`The ${listed.length} best armies for ${THE_SIDE[side]}`);
  listed.forEach((army, index) => console.log(`${String(index + 1).padStart(4)}. ${inOneLine(army)}`));
  console.log(`In none of them: ${unused([...UNITS.filter((unit) => unit.side === side), ...UPGRADES], listed)}`);

  const readyMade = readyMadeArmies(foe, points);
  const best = bestAgainst(readyMade, listed, side, FINAL_MATCHES, random);
  console.log(`Best against the ready-made armies, winning ${percent(best.rate)}: ${inOneLine(best.army)}`);
  const counter = bestAgainst([best.army], [...found[foe], ...readyMade], foe, FINAL_MATCHES, random);
  console.log(`Best against that army, winning ${percent(counter.rate)}: ${inOneLine(counter.army)}\n`);
}
