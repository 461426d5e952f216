import { statSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { plainLine } from "#shared/engine/core/text.js";
import { DefinitionError } from "#shared/engine/define/check-definition.js";
import type { GameDefinition } from "#shared/engine/define/definition.js";
import type { Game } from "#shared/engine/driver/game.js";
import { GAMES } from "#shared/games/index.js";
import { GameFault } from "#shared/engine/driver/faults.js";
import { StartupError } from "#server/platform/startup-error.js";
import { importModule } from "./import-module.js";
import type { Guard } from "./guard.js";

export interface LoadedGame extends Game {
  /** What `loadGame` takes to load it again in another thread: a built-in game's id, or a file's full path. */
  readonly source: string;
  /** Whether its rules are Duskhall's own, as they also are in one that is `basedOn` a built-in game. */
  readonly isBuiltIn: boolean;
  /** The full path of the module that draws it. */
  readonly screen?: string;
}

const BUILT_IN_IDS = GAMES.map(({ id }) => id);

/** The games that these ids and paths name, or with none, the built-in ones. Rejects with a `StartupError`. */
export async function loadGames(names: readonly string[], guard?: Guard): Promise<LoadedGame[]> {
  const games: LoadedGame[] = [];
  for (const name of names.length === 0 ? BUILT_IN_IDS : names) {
    const game = await loadGame(name, guard);
    const twin = games.find(({ id }) => id === game.id);
    if (!twin) games.push(game);
    else if (twin.source !== game.source)
      throw new StartupError(`${name}: the id "${game.id}" is taken by ${twin.source}.`);
  }
  return games;
}

/** A built-in game by its id, or anyone's by its path. Rejects with a `StartupError`. */
export async function loadGame(name: string, guard?: Guard): Promise<LoadedGame> {
  const builtIn = GAMES.find(({ id }) => id === name);
  if (builtIn) return { ...builtIn, source: name, isBuiltIn: true };
  const file = name.startsWith("file:") ? fileURLToPath(name) : resolve(name);
  if (!isFile(file)) {
    throw new StartupError(
      `There is no game "${name}". The games are ${BUILT_IN_IDS.join(", ")}, or the path of a game's file.`,
    );
  }
  try {
    return await gameIn(file, guard);
  } catch (thrown) {
    const error = thrown instanceof GameFault ? thrown.cause : thrown;
    const cause = error instanceof Error ? (error.message.split("\nRequire stack:")[0] as string) : String(error);
    throw new StartupError(plainLine(`${name}: ${cause}`), { cause: thrown });
  }
}

async function gameIn(file: string, guard?: Guard): Promise<LoadedGame> {
  const { compileGame } = await import("#shared/engine/define/compile.js");
  const { tryGame } = await import("#shared/engine/define/trial.js");
  const definition = ((await importModule(file)) as { default?: GameDefinition } | undefined)?.default;
  if (!definition) throw new Error("it has no default export. Write: export default defineGame({...})");
  const trial = (): Game => {
    const compiled = compileGame(definition);
    if (BUILT_IN_IDS.includes(compiled.id))
      throw new DefinitionError(compiled.id, "id: it is taken by a built-in game.");
    tryGame(compiled);
    return compiled;
  };
  const game = await (guard?.({ game: definition.id, action: "trial" }, trial) ?? trial());
  return { ...game, source: file, isBuiltIn: game.basedOn !== undefined, screen: screenOf(definition, file) };
}

function screenOf({ id, screen }: GameDefinition, gameFile: string): string | undefined {
  if (screen === undefined) return undefined;
  const url = new URL(typeof screen === "string" ? screen : screen.href, pathToFileURL(gameFile));
  const file = url.protocol === "file:" ? fileURLToPath(url) : url.href;
  if (!isFile(file)) throw new DefinitionError(id, `screen: there is no file at ${file}.`);
  if (!/\.m?js$/.test(file))
    throw new DefinitionError(id, "screen: a browser loads it, so it must be a .js or .mjs file.");
  if (gameFile.startsWith(dirname(file) + sep)) {
    throw new DefinitionError(id, "screen: it must be in a folder of its own, because all of that folder is served.");
  }
  return file;
}

/** Those that come with Duskhall first: they are meant where a request names no game. */
export function builtInFirst(games: readonly LoadedGame[]): LoadedGame[] {
  return games.toSorted(
    (one, other) => Number(BUILT_IN_IDS.includes(other.id)) - Number(BUILT_IN_IDS.includes(one.id)),
  );
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}
