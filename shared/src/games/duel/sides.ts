// Who may learn and attack what, read off a board. In a match, `Hero` and `Enemy` decide that.
import type { DuelBoard, DuelSide } from "./board.js";
import { EVIL_THRESHOLD } from "./spell.js";

/** The side that can learn a spell. */
export function sideOfSpell({ evilness }: { evilness: number }): "hero" | "enemy" {
  return evilness < EVIL_THRESHOLD ? "hero" : "enemy";
}

export function suits(side: DuelSide, spell: { evilness: number }): boolean {
  return side === "neutral" || side === sideOfSpell(spell);
}

/** Whom a seat may attack: the other side first, then the neutrals. */
export function targetsOf({ people, order }: DuelBoard, seatId: string): string[] {
  const own = people[seatId]?.side;
  const isNeutral = (id: string): number => Number(people[id]?.side === "neutral");
  return order
    .filter((id) => id !== seatId && people[id]?.health !== 0 && (own === "neutral" || people[id]?.side !== own))
    .sort((one, other) => isNeutral(one) - isNeutral(other));
}
