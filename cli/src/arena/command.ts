import type { Command } from "commander";
import { wholeNumber } from "#cli/common/whole-number.js";
import { UsageError } from "./usage-error.js";

/** The flags of `duskhall arena`. */
export interface ArenaFlags {
  bot?: string[];
  bots?: string[];
  matches: number;
  seed: number;
  option?: string[];
  players?: number;
  army?: string[];
  timeout: number;
  maxMoves: number;
  json?: boolean;
}

/** The flags of `duskhall bot`. */
export interface LiveFlags {
  server?: string;
  room?: string;
  as?: string;
  name?: string;
  token?: string;
  army?: string;
  timeout: number;
}

/** Each `--seed` names its own run of this many match seeds. */
export const MOST_MATCHES = 1_000_000;
const LONGEST_TIMEOUT_MS = 3_600_000;

/** Adds `arena` and `bot`. Their modules load only when they run. */
export function addArenaCommands(program: Command): void {
  const timeout = wholeNumber(1, LONGEST_TIMEOUT_MS);
  program
    .command("arena")
    .description("play seeded bot-against-bot matches with no server, and report the win rates")
    .argument("[game]", "the game to play", "duel")
    .option("--bot <name|file>", "enter a built-in bot or your own module; repeat for more (default: normal)", collect)
    .option("--bots <dir>", "enter every module in a folder, for a round robin", collect)
    .option("-n, --matches <count>", "matches for each pair of bots", wholeNumber(1, MOST_MATCHES), 100)
    .option("--seed <integer>", "the same seed plays the same matches", wholeNumber(0, 2 ** 32 - 1), 1)
    .option("--option <name=value>", "a room option, such as rules=classic; repeat for more", collect)
    .option("--players <count>", "how many seats to fill, if not the game's default", wholeNumber(1, 100))
    .option("--army <side=file>", "the army that a side brings, as a text list or JSON", collect)
    .option("--timeout <ms>", "how long a module may think about a move", timeout, 1000)
    .option("--max-moves <count>", "call a match drawn after this many moves", wholeNumber(1, 1e9), 5000)
    .option("--json", "print the report as JSON")
    .action(async (game: string, flags: ArenaFlags, command: Command) => {
      const { runArena } = await import("./arena.js");
      await explained(command, runArena(game, flags));
    });

  program
    .command("bot")
    .description("seat a bot in a room on a live server, and play its match")
    .argument("<name|file>", "a built-in bot or your own module")
    .argument("[link]", "the room's link")
    .option("--server <url>", "the server, if there is no link")
    .option("--room <id>", "the room, if there is no link")
    .option("--as <side>", "the side to sit on (default: the first with a free seat)")
    .option("--name <name>", "the name at the table (default: the bot's)")
    .option("--token <token>", "play as an existing player, to take a seat back")
    .option("--army <file>", "the army to bring, as a text list or JSON")
    .option("--timeout <ms>", "how long a module may think about a move", timeout, 10_000)
    .action(async (bot: string, link: string | undefined, flags: LiveFlags, command: Command) => {
      const { playLive } = await import("./live.js");
      await explained(command, playLive(bot, link, flags));
    });
}

async function explained(command: Command, run: Promise<void>): Promise<void> {
  try {
    await run;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    command.error(`error: ${error.message}`);
  }
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
