import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Jiti } from "jiti";

/** The package's entry points that a game or a bot may import. */
const ENTRY_POINTS = {
  "duskhall/game": () => import("#shared/engine/define/index.js"),
  "duskhall/duel": () => import("#shared/games/duel/index.js"),
  "duskhall/army": () => import("#shared/games/skirmish/index.js"),
  "duskhall/mansion": () => import("#shared/games/mansion/index.js"),
};

/** What finds and runs a file's imports, with the `paths` of its nearest `tsconfig.json`. */
export async function loaderFor(file: string, virtualModules?: Record<string, unknown>): Promise<Jiti> {
  const { createJiti } = await import("jiti");
  const options = { virtualModules, fsCache: false, moduleCache: false, interopDefault: false };
  try {
    return createJiti(file, { ...options, tsconfigPaths: dirname(file) });
  } catch {
    // It may extend a package that is installed only for development. A game that needs no `paths` still loads.
    return createJiti(file, options);
  }
}

/**
 * Runs someone's JavaScript or TypeScript file, and gives its exports. It may import `duskhall/...` from any folder,
 * whether or not the package is installed there.
 */
export async function importModule(file: string, source?: string): Promise<unknown> {
  const entries = await Promise.all(Object.entries(ENTRY_POINTS).map(async ([name, load]) => [name, await load()]));
  const jiti = await loaderFor(file, Object.fromEntries(entries));
  return jiti.evalModule(source ?? (await readFile(file, "utf8")), {
    filename: file,
    async: true,
    forceTranspile: true,
  });
}
