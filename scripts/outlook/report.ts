// npm run outlook:report [word]: scores `state.outlook` on matches that it was not fitted on, as a Markdown table.
// With a word, only the rows whose names hold it.
import { QuickRandom, type Random } from "#shared/engine/chance/random.js";
import type { BotLevel } from "#shared/engine/protocol/state.js";
import { scoresOf } from "./scores.js";
import { type Setting, forecastsOf } from "./self-play.js";
import * as settings from "./settings.js";

const ROWS: [name: string, level: BotLevel, matches: number, setting: (random: Random) => Setting][] = [
  ["Duel", "normal", 2000, () => settings.duel()],
  ["Duel, 4 against 4", "normal", 2000, () => settings.duel({ heroes: 4, enemies: 4 })],
  ["Duel, any teams and neutrals", "normal", 1000, settings.duelOfAnyTeams],
  ["Duel, any health", "normal", 1000, settings.duelAtAnyHealth],
  ["Duel, classic rules, any teams", "normal", 1000, (random) => settings.duelOfAnyTeams(random, "classic")],
  ["Skirmish", "normal", 2000, () => settings.skirmish()],
  ["Skirmish, 50 to 1,000 points", "normal", 500, settings.skirmishAtAnyLimit],
  ["Skirmish, random armies", "normal", 500, settings.skirmishOfAnyArmies],
  ["Mansion", "normal", 2000, () => settings.mansion()],
  ["Mansion, any options", "normal", 1000, settings.anyMansion],
  ["Duel", "hard", 200, () => settings.duel()],
  ["Skirmish", "hard", 100, () => settings.skirmish()],
  ["Mansion, any options", "hard", 200, settings.anyMansion],
];

function percent(share: number): string {
  return (100 * share).toFixed(1);
}

console.log("| Match | Bots | Matches | Brier score | Last quarter | Gap, by position | Gap, by bin |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
for (const [name, level, matches, setting] of ROWS) {
  if (!`${name} ${level}`.toLowerCase().includes(process.argv[2]?.toLowerCase() ?? "")) continue;
  const seeds = Array.from({ length: matches }, (_, index) => index + 1);
  const { brier, lateCalls, gap, gapByBin } = scoresOf(
    seeds.map((seed) => forecastsOf(setting(new QuickRandom(seed)), level, seed)),
  );
  const cells = [name, level, matches.toLocaleString("en"), brier.toFixed(3), `${percent(lateCalls)}%`];
  console.log(`| ${[...cells, percent(gap), percent(gapByBin)].join(" | ")} |`);
}
