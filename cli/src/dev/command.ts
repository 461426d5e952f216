import type { Command } from "commander";
import { wholeNumber } from "#cli/common/whole-number.js";
import { repeated } from "#cli/common/repeated.js";
import { explained } from "#cli/common/usage-error.js";
import type { DevFlags } from "./run.js";

export function addDevCommand(program: Command): void {
  program
    .command("dev")
    .description("open the workbench, with every seat of your game on one page; only this machine can reach it")
    .argument("<game>", "a game's file, or a built-in game's id")
    .option("--port <number>", "the port to listen on", wholeNumber(0, 65_535), 3000)
    .option(
      "--players <number>",
      "how many sit (default: as few as the game needs, and 2 if it can)",
      wholeNumber(1, 64),
    )
    .option("--seed <number>", "fixes all chance", wholeNumber(), 1)
    .option("--option <name=value>", "one of the room's options; repeat it for each", repeated)
    .option("--from <file>", "open a match that duskhall admin export wrote")
    .action(async (game: string, flags: DevFlags, command: Command) => {
      const { runWorkbench } = await import("./run.js");
      await explained(command, runWorkbench(game, flags));
    });
}
