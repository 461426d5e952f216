import { basename, parse, resolve } from "node:path";
import { botFor, randomBot } from "#shared/engine/driver/bots.js";
import { lookUp, plainLine } from "#shared/engine/core/text.js";
import type { LoadedGame } from "#server/core/games/load.js";
import { UsageError } from "#cli/common/usage-error.js";
import { MODULE_ENDING, isFile, kindOfBot } from "./bot-file.js";
import { type BotLimits, type BotPlayer, builtInBot } from "./bot-player.js";
import { ProgramBot } from "./programs/program-bot.js";
import { ThreadBot } from "./thread-bot.js";

/** What a bot is called in reports and at the table. */
export function nameOfBot(entry: string): string {
  return plainLine(parse(entry).name) || "bot";
}

export type GameBots = Pick<LoadedGame, "id" | "bots" | "source" | "isBuiltIn" | "standIns" | "searching">;

/** A player for each name of one of the game's bots, or path of a module or a program. */
export function loadBots(
  game: GameBots,
  asked: string[],
  limits: BotLimits,
  print: (line: string) => void,
): Promise<BotPlayer[]> {
  const entries = asked.map((entry) => botFor(game, entry));
  const names = distinctNames(entries);
  const players = entries.map(async (entry, index) => {
    const name = names[index] as string;
    const own = lookUp(game.bots, entry);
    if (own && (game.isBuiltIn || own === randomBot || game.searching?.includes(entry))) return builtInBot(name, own);
    if (own) return new ThreadBot(name, { file: game.source, botName: entry }, limits, print);
    if (!isFile(entry)) {
      const known =
        Object.keys(game.bots)
          .filter((each) => botFor(game, each) === each)
          .join(", ") || "it has none";
      throw new UsageError(`${entry} is neither a file nor one of the ${game.id}'s bots (${known}).`);
    }
    const found = await kindOfBot(entry, true);
    if (!found.ok) throw new UsageError(`${entry} cannot be run: ${found.message}.`);
    const file = resolve(entry);
    if (found.kind === "program") return new ProgramBot(name, file, limits, print);
    return new ThreadBot(name, { file }, limits, print);
  });
  return Promise.all(players);
}

/** `bob.py` keeps its ending beside `bob.js`. A name that is still repeated gets a number. */
function distinctNames(entries: string[]): string[] {
  const taken = new Set<string>();
  return entries.map((entry) => {
    const hasNamesake = entries.some((other) => {
      return nameOfBot(other) === nameOfBot(entry) && basename(other) !== basename(entry);
    });
    const plain = hasNamesake && !MODULE_ENDING.test(entry) ? plainLine(basename(entry)) : nameOfBot(entry);
    let name = plain;
    for (let number = 2; taken.has(name); number++) name = `${plain} (${number})`;
    taken.add(name);
    return name;
  });
}
