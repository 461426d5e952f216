/** A neutral is on neither side, and plays to be alive at the end. */
export type DuelSide = "hero" | "enemy" | "neutral";

/** The two sets of rules. */
export type DuelRules = "standard" | "classic";

/** Something that stays on a person. `turns` counts their own turns, and falls by one as each ends. */
export interface Condition {
  kind: "burn" | "doom" | "silence" | "renew" | "ward";
  /** Health lost or gained, or for a ward dealt to an attacker. 0 for silence. */
  amount: number;
  turns: number;
}

/** What a spell does after its damage, under the standard rules. */
export type Effect =
  | Condition
  | { kind: "mend" | "drain" | "inspire" | "steal"; amount: number }
  | { kind: "cleanse" | "rekindle" | "bind" };

/** A spell as it travels. Under the classic rules `cost` is 0 and `effect` is null. */
export interface DuelSpell {
  id: string;
  name: string;
  power: number;
  evilness: number;
  /** In mana. */
  cost: number;
  effect: Effect | null;
  /** The effect in one line. */
  description: string;
  /** The name of a picture in the game-icons.net set. */
  icon: string;
}

/** A person as viewers see them. Under the classic rules `mana` stays 0, and `spent` and `conditions` stay empty. */
export interface DuelPerson {
  name: string;
  side: DuelSide;
  health: number;
  /** In the order learned. */
  spells: DuelSpell[];
  mana: number;
  /** The ids of the spells that cannot be cast until this person passes. */
  spent: string[];
  conditions: Condition[];
}

/** The numbers of the standard rules, as they stood when the match began. */
export interface DuelTerms {
  mostMana: number;
  /** Gained at the end of each of one's own turns. */
  manaPerTurn: number;
  /** Gained on top of that by passing. */
  restMana: number;
  /** The health that a hero regains by passing. */
  prayerHealth: number;
  /** The health that an enemy pays for each point of mana that they lack. */
  bloodPrice: number;
  /** From this round on, each turn ends with a loss of health. */
  duskRound: number;
  /** That loss in the first such round. It grows by as much with each round. */
  duskStep: number;
}

/** The `board` of a duel's state. */
export interface DuelBoard {
  /** By seat id. */
  people: Record<string, DuelPerson>;
  /** The spells that can be learned now. */
  tome: DuelSpell[];
  /** The `whoIsWinning()` sentence. */
  status: string;
  numPeople: number;
  currentlyBattlingHeroes: number;
  currentlyBattlingEnemies: number;
  /** What everyone began with. Healing stops there. */
  fullHealth: number;
  /** Null under the classic rules. */
  terms: DuelTerms | null;
  /** The seat ids in the order of play, the dead included. */
  order: string[];
  /** The same as `turn.number`. */
  turnNumber: number;
  /** How many turns of the dead have been skipped. */
  skipped: number;
  /** The seat ids of the neutrals who were alive at the end. Null until then. */
  survivingNeutrals: string[] | null;
  /** How the last of the losing side went out, which is also `result.reason`. Null until then. */
  ending: "defeat" | "resignation" | "forfeit" | null;
}

/** The round, from 1. In a round everyone who is alive has one turn. */
export function roundOf({ order, turnNumber, skipped }: Pick<DuelBoard, "order" | "turnNumber" | "skipped">): number {
  return Math.floor((turnNumber - 1 + skipped) / order.length) + 1;
}

/** The health that dusk takes at the end of each turn of a round: 0 before it falls, and under the classic rules. */
export function duskDamage(terms: DuelTerms | null, round: number): number {
  return terms === null || round < terms.duskRound ? 0 : (round - terms.duskRound + 1) * terms.duskStep;
}

/** All the health that a side has left. */
export function sideHealth(board: DuelBoard, side: DuelSide): number {
  return Object.values(board.people).reduce((sum, person) => sum + (person.side === side ? person.health : 0), 0);
}
