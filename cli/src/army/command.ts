import { type Command, Option } from "commander";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import { SIDES } from "#shared/games/skirmish/army/side.js";
import { wholeNumber } from "#cli/common/whole-number.js";
import type { CheckFlags } from "./check-file.js";
import type { Catalogue } from "#shared/games/skirmish/army/catalogue.js";

const GAME_FLAG = ["--game <path>", "a game from skirmishWith, for its own units and upgrades"] as const;

async function catalogueFor({ game }: CheckFlags, command: Command): Promise<Catalogue | undefined> {
  if (game === undefined) return undefined;
  const [{ namedGame }, { catalogueOf }] = await Promise.all([
    import("#cli/common/named-game.js"),
    import("./army-file.js"),
  ]);
  const loaded = await namedGame(game).catch((error: Error) => command.error(`error: ${error.message}`));
  return catalogueOf(loaded) ?? command.error(`error: --game: ${loaded.title} has no armies.`);
}

/** Adds `army check` and `army catalogue`. Their modules load only when they run. */
export function addArmyCommand(program: Command): void {
  const army = program.command("army").description("check army lists for the skirmish");
  const pointsLimit = wholeNumber(POINTS_LIMIT.least, POINTS_LIMIT.most);
  army
    .command("check")
    .description("read an army list, price it from the catalogue, and print it tidied")
    .argument("<file>", 'a text file with one unit a line, such as "2x Archer with Shield"')
    .option("--limit <points>", `the room's points limit (default: ${POINTS_LIMIT.most}, the highest)`, pointsLimit)
    .addOption(new Option("--side <side>", "the side that the army must be of").choices(SIDES))
    .option(...GAME_FLAG)
    .option("--json", "print the result as JSON")
    .action(async (file: string, flags: CheckFlags, command: Command) => {
      const { checkFile } = await import("./check-file.js");
      process.exitCode = (await checkFile(file, flags, await catalogueFor(flags, command))) ? 0 : 1;
    });
  army
    .command("catalogue")
    .description("list the units and upgrades, with their prices")
    .option(...GAME_FLAG)
    .action(async (flags: CheckFlags, command: Command) => {
      const { catalogueText } = await import("./catalogue-text.js");
      console.log(catalogueText(await catalogueFor(flags, command)));
    });
}
