import type { Effect } from "#shared/games/duel/board.js";

/** A spell's effect in a word or two, for a card on a phone. */
export function briefEffect(effect: Effect): string {
  switch (effect.kind) {
    case "mend":
      return `Heals ${effect.amount}`;
    case "renew":
      return `Heals ${effect.amount} × ${effect.turns}`;
    case "ward":
      return `Wards for ${effect.amount}`;
    case "silence":
      return "Silences";
    case "cleanse":
      return "Cleanses";
    case "inspire":
      return `+${effect.amount} mana`;
    case "rekindle":
      return "Rekindles";
    case "burn":
      return `Burns ${effect.amount} × ${effect.turns}`;
    case "doom":
      return `${effect.amount} more later`;
    case "drain":
      return `Drains ${effect.amount}`;
    case "steal":
      return `Steals ${effect.amount} mana`;
    case "bind":
      return "Binds";
  }
}
