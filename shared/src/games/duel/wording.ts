import { counted } from "#shared/engine/core/text.js";
import type { Condition, DuelSide, DuelTerms, Effect } from "./board.js";

/** A spell's effect in one line, as its card says it. */
export function describeEffect(effect: Effect | null): string {
  switch (effect?.kind) {
    case undefined:
      return "No side effect.";
    case "mend":
      return `Heals the most wounded on your side by ${effect.amount}.`;
    case "renew":
      return `Heals you by ${effect.amount} a turn for ${counted(effect.turns, "turn")}.`;
    case "ward":
      return `Until your next turn, whoever attacks you takes ${effect.amount}.`;
    case "silence":
      return "The target cannot attack on their next turn.";
    case "cleanse":
      return "Halves every burn and doom on your side.";
    case "inspire":
      return `Gives you ${effect.amount} mana.`;
    case "rekindle":
      return "Readies your other spent spells.";
    case "burn":
      return `Burns for ${effect.amount} a turn for ${counted(effect.turns, "turn")}.`;
    case "doom":
      return `Deals ${effect.amount} more after the target's next ${counted(effect.turns, "turn")}.`;
    case "drain":
      return `Drains life: you heal by ${effect.amount}.`;
    case "steal":
      return `Steals ${effect.amount} mana.`;
    case "bind":
      return "Spends the target's strongest ready spell.";
  }
}

/** A condition in a few words, as a badge on its bearer says it. */
export function describeCondition({ kind, amount, turns }: Condition): string {
  switch (kind) {
    case "burn":
      return `Burning: loses ${amount} a turn for ${counted(turns, "turn")}`;
    case "doom":
      return `Doomed: loses ${amount} after ${counted(turns, "turn")}`;
    case "silence":
      return "Silenced: cannot attack for a turn";
    case "renew":
      return `Renewing: heals ${amount} a turn for ${counted(turns, "turn")}`;
    case "ward":
      return `Warded: an attacker takes ${amount}`;
  }
}

/** What sets a side apart under the standard rules. */
export function describeGift(side: DuelSide, terms: DuelTerms): string {
  if (side === "hero") return `Prayer: resting also heals ${terms.prayerHealth}.`;
  if (side === "enemy") return `Blood magic: missing mana is paid in health, ${terms.bloodPrice} a point.`;
  return "Unsworn: learns the spells of both sides.";
}
