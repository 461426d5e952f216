import { onCleanUp } from "../../support/clean-up.js";
import type { TestPlayer } from "../../support/player.js";
import { getJson } from "../../support/server.js";

export const DAY_MS = 86_400_000;
export const bearer = ({ token }: { token: string }) => ({ authorization: `Bearer ${token}` });

export async function dailyOf(url: string, one?: TestPlayer, query = "", game = "mansion") {
  return (await getJson(`${url}/api/daily/${game}${query}`, one ? bearer(one) : {})).body;
}

export async function begin(one: TestPlayer, game = "mansion"): Promise<string> {
  const { roomId } = await one.must("startDaily", { game });
  await one.must("joinRoom", { roomId, as: "spectator" });
  return roomId;
}

/** Sets the embedded store's clock, which is this process's, to noon of today. Gives a way to move it on, which ends open connections. */
export function useCalendar() {
  const realNow = Date.now;
  let ahead = DAY_MS / 2 - (realNow() % DAY_MS);
  Date.now = () => realNow() + ahead;
  onCleanUp(() => (Date.now = realNow));
  return (days: number) => void (ahead += days * DAY_MS);
}
