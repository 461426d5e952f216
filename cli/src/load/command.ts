import type { Command } from "commander";
import { repeated } from "#cli/common/repeated.js";
import { explained } from "#cli/common/usage-error.js";
import { wholeNumber } from "#cli/common/whole-number.js";
import type { LoadFlags } from "./flags.js";

export function addLoadCommand(program: Command): void {
  program
    .command("load")
    .description("put players and spectators on a server of your own, and report the delays and what gave way")
    .argument("<url>", "the server")
    .option("--game <id|path>", "the game to play: its id, or the path of its file", "duel")
    .option("--players <count>", "how many play at once", wholeNumber(1, 50_000), 20)
    .option("--spectators <count>", "how many watch, spread over the rooms", wholeNumber(0, 50_000), 0)
    .option("--seats <count>", "players in each room, if not the game's default", wholeNumber(1, 100))
    .option("--option <name=value>", "a room option, such as rules=classic; repeat for more", repeated)
    .option("--pace <ms>", "how long a player thinks about a move, on average", wholeNumber(10, 600_000), 3000)
    .option("--ramp <seconds>", "how long it takes for everyone to arrive", wholeNumber(0, 3600), 10)
    .option("--duration <seconds>", "how long to go on after that", wholeNumber(1, 86_400), 60)
    .option("--json", "print the report as JSON")
    .action(async (url: string, flags: LoadFlags, command: Command) => {
      const { runLoad } = await import("./load.js");
      await explained(command, runLoad(url, flags));
    });
}
