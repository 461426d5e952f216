import type { DuelTerms, Effect } from "../../duel/board.js";
import type { Duel, Move } from "../../duel/duel.js";
import type { Duelist } from "../../duel/duelist.js";
import { isCurse } from "../../duel/effects.js";
import type { TomeSpell } from "../../duel/tome.js";

// Everything is weighed in points of health.
export const W = {
  MANA: 2.2,
  KILL: 60,
  DAMAGE_A_TURN: 8,
  LEARN: 0.45,
  BOOK: 0.8,
  REST: 0.28,
  SIL: 4,
  WARD: 0.5,
  OVER: 0.9,
  END: 22,
  FIT: 0.2,
  IDLE: 1,
};

/** How good a move looks for the actor, without looking ahead. */
export function appraise(duel: Duel, move: Move): number {
  const { actor } = duel;
  const { terms } = duel.field;
  if (terms === null) return appraiseClassic(duel, actor, move);
  if (move.event === "attack") return appraiseAttack(duel, terms, actor, move.target, move.spell as TomeSpell);
  const wasted = (gain: number): number => W.MANA * Math.max(0, actor.mana + gain - terms.mostMana);
  if (move.event === "learnSpell") {
    const { cost } = move.spell.card;
    let bookCost = 0;
    for (const spell of actor.spells) bookCost += spell.card.cost;
    // A book is best when one rest's worth of mana just pays for all of it.
    const budget = actor.mana / 2 + terms.manaPerTurn * (actor.spells.length + 2);
    const misfit = Math.abs(bookCost + cost - budget) * W.FIT;
    return W.LEARN * profit(move.spell) + W.BOOK * (2 - actor.spells.length) - misfit - wasted(terms.manaPerTurn);
  }
  let readied = 0;
  for (const spell of actor.spells) if (!actor.isReady(spell)) readied += profit(spell);
  const prayer = actor.side === "hero" ? Math.min(terms.prayerHealth, duel.field.fullHealth - actor.person.health) : 0;
  return W.REST * (readied + W.MANA * terms.restMana + prayer) - W.IDLE - wasted(terms.manaPerTurn + terms.restMana);
}

/** The strongest spell is all that anyone needs. */
function appraiseClassic(duel: Duel, actor: Duelist, move: Move): number {
  if (move.event === "pass") return 0;
  const { power } = move.spell as TomeSpell;
  if (move.event === "learnSpell") return actor.spells.length === 0 ? power : -1;
  return blow(duel, actor, move.target, power, 0);
}

function appraiseAttack(duel: Duel, terms: DuelTerms, actor: Duelist, target: Duelist, spell: TomeSpell): number {
  const { power, cost, effect } = spell.card;
  const kills = power >= target.person.health;
  let loss = duel.bloodFor(actor, spell);
  if (!kills) for (const { kind, amount } of target.conditions) if (kind === "ward") loss += amount;
  if (loss >= actor.person.health) loss += W.KILL;
  // Mana is worth less as the end nears, and nothing beyond what can be held.
  const manaWorth = W.MANA * Math.min(1, Math.min(actor.person.health, target.person.health) / W.END);
  const spare = Math.max(0, actor.mana + terms.manaPerTurn - terms.mostMana);
  const price = manaWorth * Math.max(0, Math.min(cost, actor.mana) - spare);
  const extra = effect ? effectNow(duel, effect, actor, target) : 0;
  return blow(duel, actor, target, power, extra) - price - loss;
}

/** Damage counts for more on a foe who is nearer to death, and for little on anyone else. */
function blow(duel: Duel, actor: Duelist, target: Duelist, power: number, extra: number): number {
  const { health } = target.person;
  const worth = power + extra + (power >= health ? W.KILL : 0);
  if (duel.order.length === 2) return worth;
  return target.side === foeOf(duel, actor) ? worth * (1.3 - (0.3 * health) / duel.field.fullHealth) : worth / 20;
}

/** A neutral wants the match over, and so turns on the side that has less health. */
function foeOf(duel: Duel, { side }: Duelist): "hero" | "enemy" {
  if (side !== "neutral") return side === "hero" ? "enemy" : "hero";
  return heroesLead(duel) > 0 ? "enemy" : "hero";
}

/** How much more health the heroes have than the enemies. */
export function heroesLead(duel: Duel): number {
  let lead = 0;
  for (const { side, person } of duel.field.duelists) {
    if (side !== "neutral") lead += side === "hero" ? person.health : -person.health;
  }
  return lead;
}

/** What one cast is usually worth beyond its mana. */
function profit({ card: { power, cost, effect } }: TomeSpell): number {
  return power + (effect ? effectUsually(effect) : 0) - W.MANA * cost;
}

function effectUsually(effect: Effect): number {
  switch (effect.kind) {
    case "mend":
    case "drain":
      return effect.amount * W.OVER;
    case "burn":
    case "renew":
      return effect.amount * effect.turns * 0.85;
    case "doom":
      return effect.amount * 0.8;
    case "ward":
      return effect.amount * W.WARD;
    case "inspire":
      return effect.amount * W.MANA;
    case "steal":
      return effect.amount * W.MANA * 1.6;
    case "silence":
    case "bind":
    case "rekindle":
      return W.SIL;
    case "cleanse":
      return 2.5;
  }
}

function effectNow(duel: Duel, effect: Effect, actor: Duelist, target: Duelist): number {
  const { fullHealth } = duel.field;
  const turnsLeft = Math.ceil(Math.min(actor.person.health, target.person.health) / W.DAMAGE_A_TURN);
  switch (effect.kind) {
    case "mend":
    case "drain":
      return Math.min(effect.amount, fullHealth - actor.person.health);
    case "burn":
    case "renew":
      return effect.amount * Math.min(effect.turns, turnsLeft);
    case "doom":
      return effect.turns <= turnsLeft ? effect.amount : 0;
    case "steal":
      return Math.min(effect.amount, target.mana) * W.MANA * 2;
    case "ward":
    case "silence":
    case "bind":
      return target.spent.length < target.spells.length ? effectUsually(effect) * 1.3 : 0;
    case "rekindle":
      return actor.spent.length * W.SIL;
    case "cleanse":
      return actor.conditions
        .filter(isCurse)
        .reduce((sum, { kind, amount, turns }) => sum + amount * (kind === "burn" ? turns : 1), 0);
    case "inspire":
      return effectUsually(effect);
  }
}
