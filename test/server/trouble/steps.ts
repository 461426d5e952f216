import { join } from "node:path";
import { type TestPlayer, player, startMatch } from "../../support/player.js";
import { ROOT, eventually, spawnServer } from "../../support/server.js";
import { roomOf } from "../budgets/steps.js";
import { ADMIN_TOKEN } from "../moderation/steps.js";

export const BRITTLE = join(ROOT, "test/fixtures/games/brittle.js");

/** A process with the default limits, which serves Brittle and the duel unless it is told otherwise. */
export function deploy(env: Record<string, string | undefined>) {
  return spawnServer({ GAMES: `${BRITTLE} duel`, RATE_LIMITS: "on", ADMIN_TOKEN, ...env });
}

export async function startBrittle(urls: string | string[], options = {}) {
  const { roomId, players } = await startMatch(urls, "brittle", ["player", "player"], { turnSeconds: 0, ...options });
  return { roomId, players, first: players[0]!, second: players[1]! };
}

/** The same player on another process, in their seat. */
export async function comeBack(url: string, { token }: TestPlayer, roomId: string, as = "player") {
  const again = await player(url, { token });
  await again.must("joinRoom", { roomId, as });
  return again;
}

export function stateWhen(url: string, roomId: string, fits: (state: any) => unknown) {
  return eventually(async () => {
    const { state } = await roomOf(url, roomId);
    return state && fits(state) && state;
  });
}

export function logged(lines: string[], words: string) {
  return eventually(() => lines.find((line) => line.includes(words))).then(JSON.parse);
}
