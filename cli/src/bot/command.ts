import type { Command } from "commander";
import { memoryOption, timeoutOption } from "#cli/common/bots/limit-options.js";
import { explained } from "#cli/common/usage-error.js";
import type { LiveFlags } from "./flags.js";

export function addBotCommand(program: Command): void {
  program
    .command("bot")
    .description("have a bot play a room's match or a whole tournament on a live server")
    .argument("<name|file>", "a built-in bot or your own module or program")
    .argument("[link]", "the link of the room or the tournament")
    .option("--server <url>", "the server, if there is no link")
    .option("--room <id>", "the room, if there is no link")
    .option("--tournament <id>", "the tournament, if there is no link")
    .option("--game <path>", "an outside game's file, to play one of its own bots")
    .option("--as <side>", "the side to sit on (default: the first with a free seat)")
    .option("--name <name>", "the name at the table (default: the bot's)")
    .option("--token <token>", "play as an existing player, to take a seat back")
    .option("--army <file>", "the army to bring, as a text list or JSON")
    .addOption(timeoutOption(10_000))
    .addOption(memoryOption())
    .action(async (bot: string, link: string | undefined, flags: LiveFlags, command: Command) => {
      const { playLive } = await import("./live.js");
      await explained(command, playLive(bot, link, flags));
    });
}
