import { type Command, Option } from "commander";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import { SIDES } from "#shared/games/skirmish/army/side.js";
import { wholeNumber } from "#cli/common/whole-number.js";
import type { CheckFlags } from "./check-file.js";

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
    .option("--json", "print the result as JSON")
    .action(async (file: string, flags: CheckFlags) => {
      const { checkFile } = await import("./check-file.js");
      process.exitCode = (await checkFile(file, flags)) ? 0 : 1;
    });
  army
    .command("catalogue")
    .description("list the units and upgrades, with their prices")
    .action(async () => {
      const { catalogueText } = await import("./catalogue-text.js");
      console.log(catalogueText());
    });
}
