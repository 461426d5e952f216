import { counted, plainLine } from "#shared/engine/core/text.js";
import { UsageError } from "#cli/common/usage-error.js";
import { readBotFolder, withoutLoadouts } from "./bot-folder.js";
import type { ArenaMatch } from "./match.js";
import type { ArenaFlags } from "./flags.js";
import { setupOf } from "./setup.js";
import { Progress } from "#cli/common/progress.js";
import { loadBots } from "#cli/common/bots/entries.js";
import { reportOf } from "./report.js";
import { pairingsOf, playPairing } from "./schedule.js";
import { tablesOf } from "./tables.js";

/** `duskhall arena`. The report is all that goes to standard output. */
export async function runArena(gameName: string, flags: ArenaFlags): Promise<void> {
  const folders = await Promise.all((flags.bots ?? []).map(readBotFolder));
  const entries = [...(flags.bot ?? []), ...folders.flatMap(({ bots }) => bots)];
  const setup = await setupOf(gameName, flags, entries.length);
  const { game, teams } = setup;
  if (entries.length < teams.length && !game.bots.normal) {
    throw new UsageError(
      `${game.title} has no bots. Give it legalActions, or enter ${teams.length} modules with --bot.`,
    );
  }
  while (entries.length < teams.length) entries.push("normal");
  const progress = new Progress(process.stderr);
  const bots = await loadBots(game, entries, flags, (line) => progress.print(line));
  const pairings = pairingsOf(bots, teams.length);
  const sides = teams.map(({ name }) => name);
  const leftOut = folders.flatMap((folder) => withoutLoadouts(folder.leftOut, folder.bots, sides));
  for (const { file, reason } of leftOut) console.error(`Left out ${file}: ${reason}.`);

  const byPairing: ArenaMatch[][] = [];
  progress.start(pairings.length * flags.matches);
  try {
    for (const pairing of pairings) {
      const matches: ArenaMatch[] = [];
      byPairing.push(matches);
      for await (const match of playPairing(setup, pairing, flags.matches, flags.seed)) {
        matches.push(match);
        progress.step();
      }
    }
  } finally {
    progress.clear();
    for (const bot of bots) bot.close();
  }
  const report = reportOf(
    setup,
    flags.seed,
    bots.map(({ name }) => name),
    byPairing,
    leftOut,
  );
  process.stdout.write(flags.json ? `${JSON.stringify(report, null, 2)}\n` : tablesOf(report));
  if (setup.replays) {
    const saved = `Saved ${counted(setup.replays.count, "replay")} in ${flags.replays}.`;
    console.error(plainLine(`${saved} To watch one, open it at /replay on any Duskhall server.`));
  }
}
