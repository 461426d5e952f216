import type { Bot } from "#shared/engine/driver/game.js";
import type { DuelBoard } from "#shared/games/duel/board.js";
import type { Action } from "#shared/engine/protocol/state.js";

/**
 * Always the most damage now, aimed at the weakest target. When it cannot attack it learns the strongest spell on
 * offer, and when it cannot do that either it passes.
 */
export const greedyBot: Bot<DuelBoard> = ({ state: { board }, seatId, actions }) => {
  const spells = [...board.tome, ...(board.people[seatId]?.spells ?? [])];
  const power = ({ payload }: Action): number => spells.find((spell) => spell.id === payload.spellId)?.power ?? 0;
  const health = ({ payload }: Action): number => board.people[payload.targetId as string]?.health ?? 0;
  const attacks = actions.filter((action) => action.event === "attack");
  const choices = attacks.length > 0 ? attacks : actions;
  return choices.toSorted((one, other) => power(other) - power(one) || health(one) - health(other))[0] as Action;
};
