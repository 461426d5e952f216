import { type Command, Option } from "commander";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { lookUp } from "#shared/engine/core/text.js";
import { BOT_LEVELS } from "#shared/engine/protocol/state.js";
import { DIFFICULTIES, RULES } from "#shared/games/mansion/board.js";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import { readTextFile } from "#cli/common/read-text-file.js";
import { wholeNumber } from "#cli/common/whole-number.js";
import type { ChosenLoadout } from "./view.js";

/** The flags that set a game's options. */
export interface GameFlags {
  rules?: string;
  seed?: number;
  difficulty?: string;
  size?: number;
  courage?: number;
  floorplan?: string;
  health?: number;
  points?: number;
  army?: string;
}

/** A game that `duskhall play` offers with no server. */
export interface OfflineGame {
  /** The player takes one, by default the first, and a bot each of the others. */
  sides: string[];
  playerName: string;
  flags: string[];
  options(flags: GameFlags): Promise<Outcome<{ options: Record<string, unknown> }>>;
  /** Reads `--army`, here and in a live room. */
  chooseLoadout?(given: string): Promise<Outcome<ChosenLoadout>>;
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
  skirmish: {
    sides: ["hero", "enemy"],
    playerName: "Commander",
    flags: ["seed", "level", "points", "army"],
    options: async ({ seed, points }) => ({ ok: true, options: { seed, pointsLimit: points } }),
    chooseLoadout: async (given) => (await import("./skirmish-army.js")).chooseArmy(given),
  },
};

/** What `--army` chooses for a game, or null without the flag. */
export async function chosenLoadout(
  game: string,
  { army }: GameFlags,
): Promise<Outcome<{ chosen: ChosenLoadout | null }>> {
  if (army === undefined) return { ok: true, chosen: null };
  const chosen = await lookUp(OFFLINE_GAMES, game)?.chooseLoadout?.(army);
  if (!chosen) return refuse("INVALID", `--army does not apply to a ${game}.`);
  return chosen.ok ? { ok: true, chosen } : chosen;
}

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
    .argument("[game-or-link]", "mansion, duel or skirmish to play with no server, or a live room's link")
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
