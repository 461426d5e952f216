import type { Command } from "commander";
import type { Flags } from "./flags.js";
import { withGameFlags } from "./views/game-flags.js";

export function addTerminalCommands(program: Command): void {
  const playing = withRoomFlags(program.command("play"))
    .option("--name <name>", "your name")
    .option("--token <token>", "live room: play as the player who has this token");
  withGameFlags(playing).action(async (subject: string | undefined, flags: Flags, command: Command) => {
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
