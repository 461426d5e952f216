import type { RoomState } from "#shared/engine/protocol/state.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { pointsOf } from "#shared/games/skirmish/army/muster.js";
import type { Catalogue } from "#shared/games/skirmish/army/catalogue.js";

/** Leaving more than this share of the points unspent is more likely a slip than a plan. */
const DOUBTFUL_SHARE = 0.25;

export function describeArmy(
  loadout: unknown,
  { options }: RoomState,
  catalogue: Catalogue,
): { summary: string; doubt: string | null } {
  const army = loadout as ArmyList | undefined;
  if (!army) return { summary: "You bring a ready-made army, drawn at random.", doubt: null };
  const [name, points, limit] = [
    army.name || "your own army",
    pointsOf(army.units, catalogue),
    options.pointsLimit as number,
  ];
  const left = limit - points;
  const rest = left === 0 ? "" : left > 0 ? `, with ${left} unspent` : `, which is ${-left} too many`;
  const isDoubtful = points > 0 && left > limit * DOUBTFUL_SHARE;
  return {
    summary: `You bring ${name}: ${points} of ${limit} points${rest}.`,
    doubt: isDoubtful
      ? `It leaves ${left} of your ${limit} points unspent. Add units, or pick a ready-made army again to fit this limit.`
      : null,
  };
}
