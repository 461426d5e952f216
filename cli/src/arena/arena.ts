import type { Bout } from "./bout.js";
import type { ArenaFlags } from "./command.js";
import { enter, modulesIn } from "./entries.js";
import { formatOf } from "./format.js";
import { Progress } from "./progress.js";
import { reportOf } from "./report.js";
import { pairingsOf, playPairing } from "./schedule.js";
import { tablesOf } from "./tables.js";

/** `duskhall arena`. The report is all that goes to standard output. */
export async function runArena(gameId: string, flags: ArenaFlags): Promise<void> {
  const format = await formatOf(gameId, flags);
  const entries = [...(flags.bot ?? []), ...(flags.bots ?? []).flatMap(modulesIn)];
  while (entries.length < format.sides.length) entries.push("normal");
  const progress = new Progress(process.stderr);
  const entrants = enter(format.game, entries, flags.timeout, (line) => progress.print(line));
  const pairings = pairingsOf(format, entrants);

  const byPairing: Bout[][] = [];
  progress.start(pairings.length * flags.matches);
  try {
    for (const pairing of pairings) {
      const bouts: Bout[] = [];
      byPairing.push(bouts);
      for await (const bout of playPairing(format, pairing, flags.matches, flags.seed)) {
        bouts.push(bout);
        progress.step();
      }
    }
  } finally {
    progress.clear();
    for (const entrant of entrants) entrant.close();
  }
  const report = reportOf(
    format,
    flags.seed,
    entrants.map(({ name }) => name),
    byPairing,
  );
  process.stdout.write(flags.json ? `${JSON.stringify(report, null, 2)}\n` : tablesOf(report));
}
