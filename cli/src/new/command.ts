import type { Command } from "commander";
import { explained } from "#cli/common/usage-error.js";

export function addNewCommand(program: Command): void {
  program
    .command("new")
    .description("make a project for a game of your own, with a small game and its test")
    .argument("<folder>", "a new or empty folder")
    .action(async (folder: string, _flags: object, command: Command) => {
      const { createProject } = await import("./project.js");
      await explained(command, createProject(folder));
    });
}
