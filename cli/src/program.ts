import { Command } from "commander";
import { addAdminCommand } from "./admin/command.js";
import { addArenaCommand } from "./arena/command.js";
import { addArmyCommand } from "./army/command.js";
import { addBackupCommands } from "./backup/command.js";
import { addBotCommand } from "./bot/command.js";
import { explained } from "./common/usage-error.js";
import { addLoadCommand } from "./load/command.js";
import { addNewCommand } from "./new/command.js";
import { addTerminalCommands } from "./play/command.js";
import { addServeCommand } from "./serve/command.js";
import { addDevCommand } from "./dev/command.js";

const READ_SETTINGS = ["serve", "backup", "restore", "admin"];

/** Every command and flag. A command loads the rest of its modules only when it runs. */
export const program = new Command("duskhall").description(
  "Host and play the games of Duskhall, and write bots and games of your own.",
);
addServeCommand(program);
addBackupCommands(program);
addAdminCommand(program);
addNewCommand(program);
addDevCommand(program);
addTerminalCommands(program);
addArmyCommand(program);
addArenaCommand(program);
addBotCommand(program);
addLoadCommand(program);

for (const command of program.commands.filter((one) => READ_SETTINGS.includes(one.name()))) {
  command.hook("preAction", async () => {
    // Each server that `--watch` starts reads the file afresh.
    if (command.opts().watch) return;
    const { loadEnvFile } = await import("./common/env-file.js");
    await explained(command, loadEnvFile());
  });
}
