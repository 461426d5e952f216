import { constants, getPriority, setPriority } from "node:os";
import { isMainThread } from "node:worker_threads";
import { type BotRequest, botTurn } from "#shared/engine/driver/bots.js";
import { type LoadedGame, loadGame } from "#server/core/games/load.js";
import { clock } from "#server/platform/clock.js";

export interface BotJob {
  /** The game's `source`. */
  source: string;
  /** Null for a hint. */
  level: string | null;
  request: BotRequest;
  /** A search stops after this long, though it has work left. */
  mostMs: number;
}

const games = new Map<string, Promise<LoadedGame>>();

/**
 * Only on Linux is a priority a thread's own: anywhere else this would lower the whole server. It comes after loading,
 * which on a busy machine would otherwise outlast a bot's time to think.
 */
function yieldToPlayers(): void {
  if (isMainThread || process.platform !== "linux") return;
  try {
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  } catch {
    // A sandbox may forbid it, and the bot can think all the same.
  }
}

/** Gives the bot's choice as JSON, so that nothing else can reach a game. Null if it chose nothing. */
export default async function think({ source, level, request, mostMs }: BotJob): Promise<string | null> {
  const lateAt = clock.elapsed() + mostMs;
  if (!games.has(source)) games.set(source, loadGame(source).finally(yieldToPlayers));
  const game = await games.get(source);
  const bot = level === null ? game?.hint : game?.bots[level];
  const choice: unknown = await bot?.(botTurn(request), () => clock.elapsed() > lateAt);
  return JSON.stringify(choice ?? undefined) ?? null;
}
