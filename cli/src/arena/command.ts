import type { Command } from "commander";
import { memoryOption, timeoutOption } from "#cli/common/bots/limit-options.js";
import { repeated } from "#cli/common/repeated.js";
import { explained } from "#cli/common/usage-error.js";
import { wholeNumber } from "#cli/common/whole-number.js";
import { type ArenaFlags, MOST_MATCHES } from "./flags.js";

export function addArenaCommand(program: Command): void {
  program
    .command("arena")
    .description("play seeded bot-against-bot matches with no server, and report the win rates")
    .argument("[game]", "the game to play: its id, or the path of its file", "duel")
    .option(
      "--bot <name|file>",
      "enter a built-in bot or your own module or program; repeat for more (default: normal)",
      repeated,
    )
    .option("--bots <dir>", "enter every module and program in a folder, for a round robin", repeated)
    .option("-n, --matches <count>", "matches for each pair of bots", wholeNumber(1, MOST_MATCHES), 100)
    .option("--seed <integer>", "the same seed plays the same matches", wholeNumber(0, 2 ** 32 - 1), 1)
    .option("--option <name=value>", "a room option, such as rules=classic; repeat for more", repeated)
    .option("--players <count>", "how many seats to fill, if not the game's default", wholeNumber(1, 100))
    .option("--army <side=file>", "the army that a side brings, as a text list or JSON", repeated)
    .addOption(timeoutOption(1000))
    .addOption(memoryOption())
    .option("--max-moves <count>", "call a match drawn after this many moves", wholeNumber(1, 1e9), 5000)
    .option("--replays <dir>", "save each match in this folder, for the browser to play at /replay")
    .option("--json", "print the report as JSON")
    .action(async (game: string, flags: ArenaFlags, command: Command) => {
      const { runArena } = await import("./arena.js");
      await explained(command, runArena(game, flags));
    });
}
