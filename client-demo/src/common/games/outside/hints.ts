import type { Action } from "#sdk/index.js";
import type { Adviser } from "#client/common/games/game-ui.js";
import { fetchJson } from "#client/common/session/fetched.js";
import { savedToken } from "#client/common/session/tokens.js";
import { labelOf } from "./words.js";

function inWords({ event, payload }: Action, nameOf: (seatId: string) => string | undefined): string {
  const fields = Object.entries(payload).map(([name, value]) => {
    const shown = typeof value === "string" ? (nameOf(value) ?? value) : JSON.stringify(value);
    return `${labelOf(name).toLowerCase()} ${shown}`;
  });
  return [labelOf(event), ...fields].join(", ");
}

/** An outside game's rules are on the server alone, so its hard bot is asked there. */
export const serverAdviser: Adviser = {
  async ask({ seats, turn }, { roomId, version }) {
    if (turn === null) return [];
    const path = `/api/rooms/${roomId}/hint?version=${version}`;
    const answer = await fetchJson<{ hints: { seatId: string; action: Action }[] }>(path, savedToken());
    if (!answer.ok) return [answer.error.message];
    const nameOf = (seatId: string): string | undefined =>
      Object.hasOwn(seats, seatId) ? seats[seatId]?.name : undefined;
    const { hints } = answer.value;
    if (hints.length === 0) return ["It has no move to suggest at this step."];
    return hints.map(({ seatId, action }) => `As ${nameOf(seatId)}, it would play: ${inWords(action, nameOf)}.`);
  },
};
