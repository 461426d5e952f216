import { type LoadedGame, loadGame, loadGames } from "#server/core/games/load.js";
import { StartupError } from "#server/platform/startup-error.js";
import { UsageError } from "./usage-error.js";
import type { GameInfo } from "#shared/engine/protocol/messages.js";

/** The game that an id or a path on the command line names. */
export async function namedGame(name: string): Promise<LoadedGame> {
  try {
    return await loadGame(name);
  } catch (error) {
    throw error instanceof StartupError ? new UsageError(error.message) : error;
  }
}

/** The built-in game that a server plays under this id, with that server's catalogue. Undefined for any other. */
export async function servedGame(server: string, id: string): Promise<LoadedGame | undefined> {
  const builtIn = await loadGames([]);
  const same = builtIn.find((game) => game.id === id);
  if (same) return same;
  const { games } = await ask<{ games: GameInfo[] }>(`${server}/api/games`);
  const basedOn = games.find((game) => game.id === id)?.basedOn;
  const base = builtIn.find((game) => game.id === basedOn);
  return base && { ...base, id, basedOn: base.id, catalogue: await ask(`${server}/api/catalogue?game=${id}`) };
}

async function ask<Value>(url: string): Promise<Value> {
  const response = await fetch(url, { signal: AbortSignal.timeout(10_000) }).catch(() => null);
  if (!response?.ok) throw new UsageError(`${url} ${response ? `answers ${response.status}` : "cannot be reached"}.`);
  return (await response.json()) as Value;
}
