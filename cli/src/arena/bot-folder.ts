import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { plainLine } from "#shared/engine/core/text.js";
import { kindOfBot } from "#cli/common/bots/bot-file.js";
import { isLoadoutFile } from "#cli/army/own-loadout.js";
import { UsageError } from "#cli/common/usage-error.js";

const NOBODYS_BOT = /^\.|\.d\.[cm]?ts$/i;

/** A file of `--bots DIR` that cannot be run. */
export interface LeftOut {
  file: string;
  reason: string;
}

/** The bots in a folder, by name, and its other files. */
export async function readBotFolder(folder: string): Promise<{ bots: string[]; leftOut: LeftOut[] }> {
  if (!isFolder(folder)) throw new UsageError(`--bots: ${folder} is not a folder.`);
  const names = readdirSync(folder).filter((name) => !NOBODYS_BOT.test(name));
  const bots: string[] = [];
  const leftOut: LeftOut[] = [];
  for (const file of names.sort().map((name) => join(folder, name))) {
    if (isFolder(file)) continue;
    const found = await kindOfBot(file);
    if (found.ok) bots.push(file);
    else leftOut.push({ file: plainLine(file), reason: found.message });
  }
  if (bots.length > 0) return { bots, leftOut };
  const first = leftOut[0] ? ` ${leftOut[0].file} cannot be run: ${leftOut[0].reason}.` : "";
  throw new UsageError(`--bots: ${folder} holds no .js or .ts module, and no program.${first}`);
}

/** Those files that are no bot's loadout either. */
export function withoutLoadouts(leftOut: LeftOut[], bots: string[], sides: string[]): LeftOut[] {
  return leftOut.filter(({ file }) => !bots.some((bot) => sides.some((side) => isLoadoutFile(file, bot, side))));
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
