import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { randomBot } from "#shared/engine/driver/bots.js";
import { lookUp, plainLine } from "#shared/engine/core/text.js";
import type { LoadedGame } from "#server/games/load.js";
import { UsageError } from "#cli/common/usage-error.js";
import { type BotPlayer, builtInBot } from "./bot-player.js";
import { ThreadBot } from "./thread-bot.js";

const MODULE_ENDING = /\.[cm]?[jt]s$/i;
const NO_BOT = /^\.|\.d\.[cm]?ts$/i;

/** The JavaScript and TypeScript modules in a folder, by name. */
export function modulesIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`--bots: ${folder} is not a folder.`);
  }
  const names = readdirSync(folder).filter((name) => MODULE_ENDING.test(name) && !NO_BOT.test(name));
  const files = names
    .sort()
    .map((name) => join(folder, name))
    .filter(isFile);
  if (files.length === 0) throw new UsageError(`--bots: ${folder} holds no .js or .ts module.`);
  return files;
}

/** What a bot is called in reports and at the table. */
export function nameOfBot(entry: string): string {
  return plainLine(basename(entry).replace(MODULE_ENDING, "")) || "bot";
}

export type GameBots = Pick<LoadedGame, "id" | "bots" | "source" | "isBuiltIn">;

/** A player for each name of one of the game's bots, or module's path. A repeated name gets a number. */
export function enter(
  game: GameBots,
  entries: string[],
  timeoutMs: number,
  print: (line: string) => void,
): BotPlayer[] {
  const taken = new Set<string>();
  return entries.map((entry) => {
    let name = nameOfBot(entry);
    for (let number = 2; taken.has(name); number++) name = `${nameOfBot(entry)} (${number})`;
    taken.add(name);
    const own = lookUp(game.bots, entry);
    if (own && (game.isBuiltIn || own === randomBot)) return builtInBot(name, own);
    if (own) return new ThreadBot(name, { file: game.source, botName: entry }, timeoutMs, print);
    if (isFile(entry)) return new ThreadBot(name, { file: resolve(entry) }, timeoutMs, print);
    const names = Object.keys(game.bots).join(", ") || "it has none";
    throw new UsageError(`${entry} is neither a file nor one of the ${game.id}'s bots (${names}).`);
  });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
