import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Game } from "#shared/engine/driver/game.js";
import { lookUp, plainLine } from "#shared/engine/core/text.js";
import { type Entrant, builtInBot } from "./entrant.js";
import { ModuleBot } from "./module-bot.js";
import { UsageError } from "./usage-error.js";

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

/** An entrant for each built-in bot's name or module's path. A repeated name gets a number. */
export function enter(game: Game, entries: string[], timeoutMs: number, print: (line: string) => void): Entrant[] {
  const taken = new Set<string>();
  return entries.map((entry) => {
    let name = nameOfBot(entry);
    for (let number = 2; taken.has(name); number++) name = `${nameOfBot(entry)} (${number})`;
    taken.add(name);
    const builtIn = lookUp(game.bots, entry);
    if (builtIn) return builtInBot(name, builtIn);
    if (isFile(entry)) return new ModuleBot(name, resolve(entry), timeoutMs, print);
    const names = Object.keys(game.bots).join(", ");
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
