import { readyMadeArmies } from "#shared/games/skirmish/index.js";
import { type TestPlayer, player } from "../../support/player.js";
import type { TestRedis } from "../../support/redis.js";
import { getJson } from "../../support/server.js";

/** A duel that bots would play for days. */
export const ENDLESS = { rules: "classic", health: 1_000_000 };

/** A guest who comes through a proxy, for a server with `TRUST_PROXY`. The address is only ever a header. */
export function guestAt(url: string, address: string, auth = {}) {
  return player(url, auth, { extraHeaders: { "x-forwarded-for": address } });
}

/** Starts a match of bots, each named like "easy hero". The host does not watch it. */
export async function botMatch(host: TestPlayer, game: string, bots: string[], options = {}): Promise<string> {
  const { roomId } = await host.must("createRoom", { game, options });
  for (const [level, as] of bots.map((bot) => bot.split(" "))) await host.must("addBot", { roomId, as, level });
  if (game === "mansion") await host.must("ready", { roomId });
  return roomId;
}

export async function roomOf(url: string, roomId: string): Promise<{ version: number; state: any }> {
  return (await getJson(`${url}/api/rooms/${roomId}`)).body;
}

export async function usedMemory(redis: TestRedis): Promise<number> {
  return Number(/^used_memory:(\d+)/m.exec(await redis.command("INFO", "memory"))![1]);
}

const [LARGE_ARMY] = readyMadeArmies("hero", 2000);

export function largeArmy(name: string) {
  return { ...LARGE_ARMY, name };
}

/** Opens a room, as a spectator unless a side is named. */
export async function watch(viewer: TestPlayer, roomId: string, as = "spectator") {
  await viewer.must("joinRoom", { roomId, as });
  return (fits: (state: any, version: number) => unknown) => viewer.sees(roomId, fits);
}

/** Tries until it is refused. Gives how often it worked, and the refusal. */
export async function untilRefused(attempt: (count: number) => Promise<any>, most = 200) {
  for (let count = 0; count < most; count++) {
    const { error } = await attempt(count);
    if (error) return { count, ...error };
  }
  throw new Error(`Not refused in ${most} tries`);
}
