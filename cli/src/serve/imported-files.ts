import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { loaderFor } from "#server/core/games/import-module.js";

/** It also matches in comments, which costs only a file that is watched for nothing. */
const IMPORT = /\b(?:from|import|require)[\s(]*["'`]([^"'`\n]+)["'`]/g;
const JSON_FILE = /["'`]([^"'`\n]+\.json)["'`]/g;

/**
 * These files, all that they import short of installed packages, the JSON files that they name, and their `tsconfig.json`.
 * Their text is read and not run, so a file with a mistake in it still gives its imports. An import that is missing is
 * named as it was written.
 */
export async function importedFiles(games: string[]): Promise<string[]> {
  const all: string[] = [];
  for (const game of games) {
    const loader = await loaderFor(game);
    const files = new Set([game]);
    for (const file of files) {
      const text = textOf(file);
      for (const [, name = ""] of text.matchAll(JSON_FILE)) all.push(resolve(dirname(file), name));
      for (const [, name = ""] of text.matchAll(IMPORT)) {
        const url = loader.esmResolve(name, { parentURL: file, try: true });
        const found = url?.startsWith("file:") && existsSync(new URL(url)) ? realpathSync(fileURLToPath(url)) : null;
        if (found === null && name.startsWith(".")) files.add(resolve(dirname(file), name));
        else if (found !== null && !found.includes("node_modules") && !name.startsWith("duskhall/")) files.add(found);
      }
    }
    let folder = dirname(game);
    while (!existsSync(join(folder, "tsconfig.json")) && folder !== dirname(folder)) folder = dirname(folder);
    all.push(...files, join(folder, "tsconfig.json"));
  }
  return all;
}

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
