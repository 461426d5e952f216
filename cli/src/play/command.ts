import { type Command, Option } from "commander";
import { DIFFICULTIES, RULES } from "#shared/games/mansion/board.js";
import { BOT_LEVELS } from "#shared/engine/protocol/state.js";
import { wholeNumber } from "#cli/common/whole-number.js";
import type { Flags } from "./flags.js";

const EXAMPLES = `
Examples:
  duskhall play mansion --difficulty easy
  duskhall play mansion --floorplan house.txt --rules classic
  duskhall play duel --as enemy --level hard
  duskhall play http://localhost:3000/room/ROOM --name Ada`;

export function addTerminalCommands(program: Command): void {
  withRoomFlags(program.command("play"))
    .description("play a mansion or a duel in the terminal, alone or in a live room")
    .argument("[game-or-link]", "mansion or duel to play with no server, or a live room's link")
    .option("--name <name>", "your name")
    .option("--token <token>", "live room: come as the player who has this token")
    .addOption(new Option("--as <side>", "your side").choices(["hero", "enemy", "neutral", "explorer"]))
    .addOption(new Option("--rules <rules>", "the rules (default: standard)").choices(RULES))
    .option("--seed <number>", "the same seed gives the same match", wholeNumber())
    .addOption(new Option("--difficulty <level>", "mansion: how hard (default: normal)").choices(DIFFICULTIES))
    .option("--size <rooms>", "mansion: rooms along one wall, 3 to 25", wholeNumber())
    .option("--courage <points>", "mansion: courage at the start (default: 150)", wholeNumber())
    .option("--floorplan <file>", "mansion: a plan of your own, one line a row")
    .addOption(new Option("--level <level>", "duel: the bot's level (default: normal)").choices(BOT_LEVELS))
    .option("--health <points>", "duel: health at the start (default: 100)", wholeNumber())
    .addHelpText("after", EXAMPLES)
    .action(async (subject: string | undefined, flags: Flags, command: Command) => {
      const outcome = await (await import("./play.js")).play(subject, flags);
      if (!outcome.ok) command.error(`error: ${outcome.message}`);
    });

  withRoomFlags(program.command("watch"))
    .description("follow a live room of any game in the terminal")
    .argument("[link]", "the room's link")
    .action(async (link: string | undefined, flags: Flags, command: Command) => {
      const outcome = await (await import("./play.js")).watch(link, flags);
      if (!outcome.ok) command.error(`error: ${outcome.message}`);
    });
}

function withRoomFlags(command: Command): Command {
  return command
    .option("--server <url>", "the server of a live room")
    .option("--room <id>", "the id of a live room")
    .option("--plain", "print line after line and never redraw, as for a screen reader");
}
