import { remembered } from "#client/design/preferences.js";
import { client } from "#client/common/session/session.js";

const MOST_ROOMS = 20;

/** By player and room, the latest last. Two tabs of one browser may be two players. */
const lobbies = remembered<Record<string, Record<string, unknown>>>("lobbies", {});

/** What this browser holds for a lobby and the server does not, such as an army that has been chosen but not yet sent. */
export function recall<Value>(roomId: string, name: string): Value | undefined {
  return lobbies.value[`${client.playerId} ${roomId}`]?.[name] as Value | undefined;
}

/** Undefined forgets it. */
export function keep(roomId: string, name: string, value: unknown): void {
  const key = `${client.playerId} ${roomId}`;
  const { [key]: known, ...others } = lobbies.peek();
  if (JSON.stringify(known?.[name]) === JSON.stringify(value)) return;
  lobbies.value = Object.fromEntries(
    [...Object.entries(others), [key, { ...known, [name]: value }]].slice(-MOST_ROOMS),
  );
}

/** What this browser has chosen to bring to a room, on one side. Null leaves it to the server. */
export function recallLoadout(roomId: string, side: string | undefined): unknown {
  return recall(roomId, `loadout ${side}`);
}

export function keepLoadout(roomId: string, side: string | undefined, loadout: unknown): void {
  keep(roomId, `loadout ${side}`, loadout ?? null);
}
