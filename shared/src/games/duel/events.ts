import type { Condition, DuelSide } from "./board.js";

/** What, other than an attack, can take health. */
export type Harm = "burn" | "doom" | "ward" | "blood" | "dusk";
export type Healing = "mend" | "renew" | "drain" | "prayer";

/** Something that happened in a duel. */
export type DuelEvent = { message: string } & (
  | { type: "firstMove" | "passed" | "cleansed" | "rekindled" | "survived"; seatId: string }
  | { type: "revealed"; offer: { kind: "spell"; ids: string[] } }
  | { type: "learned"; seatId: string; spellId: string; pick: { kind: "spell"; id: string } }
  | { type: "attacked"; seatId: string; targetId: string; spellId: string; damage: number }
  | { type: "hurt"; seatId: string; amount: number; cause: Harm }
  | { type: "healed"; seatId: string; amount: number; cause: Healing }
  | { type: "fell"; seatId: string; cause: Harm | "attack" | "resignation" | "forfeit" }
  | { type: "condition"; seatId: string; condition: Condition }
  | { type: "manaGained"; seatId: string; amount: number }
  | { type: "manaStolen"; seatId: string; targetId: string; amount: number }
  | { type: "bound"; seatId: string; spellId: string }
  | { type: "duskFell" }
  | { type: "won"; winner: DuelSide }
);
