import type { Answer } from "#sdk/index.js";
import { BOT_LEVELS } from "#shared/engine/protocol/state.js";
import { keepLoadout } from "#client/common/lobby/memory.js";
import { client } from "#client/common/session/session.js";
import { soloLevel } from "#client/design/preferences.js";
import type { GameCard } from "./game-ui.js";

/** Starts a private match with no clock, against bots where the game has them. */
export async function startSolo(
  { id, solo }: Pick<GameCard, "id" | "solo">,
  loadout?: unknown,
): Promise<Answer<{ roomId: string }>> {
  const level = BOT_LEVELS.find((known) => known === soloLevel.value) ?? "easy";
  const levelled = solo.levelOption ? { [solo.levelOption]: level } : {};
  const created = await client.createRoom(id, { private: true, turnSeconds: 0, ...levelled, ...solo.options });
  if (!created.ok) return created;
  keepLoadout(created.roomId, solo.as, loadout);
  const steps: [string, object][] = [
    ["switchSeat", { as: solo.as }],
    ...solo.bots.map((as): [string, object] => ["addBot", { as, level }]),
    ["ready", { loadout }],
  ];
  for (const [event, payload] of steps) {
    const answer = await client.send(event, { ...payload, roomId: created.roomId });
    if (!answer.ok) return answer;
  }
  return created;
}
