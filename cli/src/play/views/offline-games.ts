import { type Command, Option } from "commander";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { BOT_LEVELS } from "#shared/engine/protocol/state.js";
import { DIFFICULTIES, RULES } from "#shared/games/mansion/board.js";
import { readTextFile } from "#cli/common/read-text-file.js";
import { wholeNumber } from "#cli/common/whole-number.js";

/** The flags that set a game's options. */
export interface GameFlags {
  rules?: string;
  seed?: number;
  difficulty?: string;
  size?: number;
  courage?: number;
  floorplan?: string;
  health?: number;
}

/** A game that `duskhall play` offers with no server. */
export interface OfflineGame {
  /** The player takes one, by default the first, and a bot each of the others. */
  sides: string[];
  playerName: string;
  flags: string[];
  options(flags: GameFlags): Promise<Outcome<{ options: Record<string, unknown> }>>;
}

export const OFFLINE_GAMES: Record<string, OfflineGame> = {
  mansion: {
    sides: ["explorer"],
    playerName: "Explorer",
    flags: ["rules", "seed", "difficulty", "size", "courage", "floorplan"],
    async options({ rules, seed, difficulty, size, courage, floorplan: path }) {
      const plan = await loadFloorplan(path, size);
      return plan.ok
        ? { ok: true, options: { rules, seed, difficulty, size, courage, floorplan: plan.floorplan } }
        : plan;
    },
  },
  duel: {
    sides: ["hero", "enemy"],
    playerName: "Challenger",
    flags: ["rules", "seed", "level", "health"],
    options: async ({ rules, seed, health }) => ({ ok: true, options: { rules, seed, health } }),
  },
};

/** The built-in games that a terminal can only watch. */
export const WATCH_ONLY = ["skirmish"];

const EXAMPLES = `
Examples:
  duskhall play mansion --difficulty easy
  duskhall play mansion --floorplan house.txt --rules classic
  duskhall play duel --as enemy --level hard
  duskhall play http://localhost:3000/room/ROOM --name Ada`;

/** Adds all of `duskhall play` that speaks of a game. */
export function withGameFlags(command: Command): Command {
  return command
    .description("play a mansion or a duel in the terminal, alone or in a live room")
    .argument("[game-or-link]", "mansion or duel to play with no server, or a live room's link")
    .addOption(new Option("--as <side>", "your side").choices(["hero", "enemy", "neutral", "explorer"]))
    .addOption(new Option("--rules <rules>", "the rules (default: standard)").choices(RULES))
    .option("--seed <number>", "the same seed gives the same match", wholeNumber())
    .addOption(new Option("--difficulty <level>", "mansion: how hard (default: normal)").choices(DIFFICULTIES))
    .option("--size <rooms>", "mansion: rooms along one wall, 3 to 25", wholeNumber())
    .option("--courage <points>", "mansion: courage at the start (default: 150)", wholeNumber())
    .option("--floorplan <file>", "mansion: a plan of your own, one line a row")
    .addOption(new Option("--level <level>", "duel: the bot's level (default: normal)").choices(BOT_LEVELS))
    .option("--health <points>", "duel: health at the start (default: 100)", wholeNumber())
    .addHelpText("after", EXAMPLES);
}

async function loadFloorplan(path: string | undefined, size?: number): Promise<Outcome<{ floorplan?: string[] }>> {
  if (path === undefined) return { ok: true };
  const file = await readTextFile(path);
  if (!file.ok) return file;
  const { readFloorplan } = await import("#shared/games/mansion/floorplan-text.js");
  const plan = readFloorplan(file.text);
  if (!plan.ok) return refuse(plan.code, `${path}: ${plan.message}.`);
  if (size === undefined || size === plan.floorplan.length) return plan;
  return refuse("INVALID", `--size is ${size}, but ${path} has ${plan.floorplan.length} rows. Leave --size out.`);
}
