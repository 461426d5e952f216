import { type Command, Option } from "commander";
import { BOT_LEVELS } from "#shared/engine/protocol/state.js";
import { DIFFICULTIES, RULES } from "#shared/games/mansion/board.js";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import { wholeNumber } from "#cli/common/whole-number.js";

const EXAMPLES = `
Examples:
  duskhall play mansion --difficulty easy
  duskhall play mansion --floorplan house.txt --rules classic
  duskhall play duel --as enemy --level hard
  duskhall play skirmish --army "Night Court"
  duskhall play http://localhost:3000/room/ROOM --name Ada`;

/** Adds all of `duskhall play` that speaks of a game. */
export function withGameFlags(command: Command): Command {
  return command
    .description("play a mansion, a duel or a skirmish in the terminal, alone or in a live room")
    .argument(
      "[game-or-link]",
      "mansion, duel, skirmish or a file that adds to one, to play with no server; or a live room's link",
    )
    .addOption(new Option("--as <side>", "your side").choices(["hero", "enemy", "neutral", "explorer"]))
    .addOption(new Option("--rules <rules>", "the rules (default: standard)").choices(RULES))
    .option("--seed <number>", "the same seed gives the same match", wholeNumber())
    .addOption(new Option("--difficulty <level>", "mansion: how hard (default: normal)").choices(DIFFICULTIES))
    .option("--size <rooms>", "mansion: rooms along one wall, 3 to 25", wholeNumber())
    .option("--courage <points>", "mansion: courage at the start (default: 150)", wholeNumber())
    .option("--floorplan <file>", "mansion: a plan of your own, one line a row")
    .addOption(new Option("--level <level>", "duel, skirmish: the bot's level (default: normal)").choices(BOT_LEVELS))
    .option("--health <points>", "duel: health at the start (default: 100)", wholeNumber())
    .option(
      "--points <limit>",
      "skirmish: what an army may cost (default: 300)",
      wholeNumber(POINTS_LIMIT.least, POINTS_LIMIT.most),
    )
    .option("--army <name|file>", "skirmish: a ready-made army, or a list of your own (default: one at random)")
    .addHelpText("after", EXAMPLES);
}
