import type { DuelSpell, DuelTerms, Effect } from "#shared/games/duel/board.js";
import type { Duel, Move } from "#shared/games/duel/duel.js";
import type { Duelist } from "#shared/games/duel/duelist.js";
import { isCurse } from "#shared/games/duel/effects.js";
import type { TomeSpell } from "#shared/games/duel/tome.js";

// Everything is weighed in points of health. The weights come from self-play.
const MANA = 2;
const KILL = 60;
/** What it is worth to cost a foe one choice, or to spare oneself part of a rest. */
const TEMPO = 2.7;
const SILENCE = 4.5;
const DAMAGE_A_TURN = 8;
/** With less health than this on either side, mana will not all be spent. */
const ENDGAME_HEALTH = 22;
/** How much of a spell's profit counts for learning it, and for readying it with a rest. */
const SHARE_FOR_LEARNING = 0.45;
const SHARE_FOR_RESTING = 0.28;

/** How good a move looks for the actor, without looking ahead. */
export function appraise(duel: Duel, move: Move): number {
  const { actor } = duel;
  const { terms } = duel.field;
  if (terms === null) return appraiseClassic(duel, actor, move);
  if (move.event === "attack") return appraiseAttack(duel, terms, actor, move.target, move.spell as TomeSpell);
  const wasted = (gain: number): number => MANA * Math.max(0, actor.mana + gain - terms.mostMana);
  if (move.event === "learnSpell") {
    const { cost } = move.spell.card;
    let bookCost = 0;
    for (const spell of actor.spells) bookCost += spell.card.cost;
    // A book is best when one rest's worth of mana just pays for all of it.
    const budget = actor.mana / 2 + terms.manaPerTurn * (actor.spells.length + 2);
    const misfit = Math.abs(bookCost + cost - budget) * 0.2;
    return (
      SHARE_FOR_LEARNING * profit(move.spell.card) +
      0.8 * (2 - actor.spells.length) -
      misfit -
      wasted(terms.manaPerTurn)
    );
  }
  let readied = 0;
  for (const spell of actor.spells) if (!actor.isReady(spell)) readied += profit(spell.card);
  const prayer = actor.side === "hero" ? Math.min(terms.prayerHealth, duel.field.fullHealth - actor.person.health) : 0;
  return (
    SHARE_FOR_RESTING * (readied + MANA * terms.restMana + prayer) - 1 - wasted(terms.manaPerTurn + terms.restMana)
  );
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
  if (loss >= actor.person.health) loss += KILL;
  // Mana is worth less as the end nears, and nothing beyond what can be held.
  const manaWorth = MANA * Math.min(1, Math.min(actor.person.health, target.person.health) / ENDGAME_HEALTH);
  const spare = Math.max(0, actor.mana + terms.manaPerTurn - terms.mostMana);
  const price = manaWorth * Math.max(0, Math.min(cost, actor.mana) - spare);
  const extra = effect ? effectNow(duel, spell, effect, target) : 0;
  return blow(duel, actor, target, power, extra) - price - loss;
}

/** Damage counts for more on a foe who is nearer to death, and for little on anyone else. */
function blow(duel: Duel, actor: Duelist, target: Duelist, power: number, extra: number): number {
  const { health } = target.person;
  const worth = power + extra + (power >= health ? KILL : 0);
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

/** The power of the strongest spell that someone could cast now. */
function strongestBlow(duel: Duel, caster: Duelist, besides?: TomeSpell): number {
  let strongest = 0;
  for (const spell of caster.spells) {
    if (spell !== besides && caster.isReady(spell) && duel.bloodFor(caster, spell) < caster.person.health) {
      strongest = Math.max(strongest, spell.power);
    }
  }
  return strongest;
}

/** What one cast is usually worth beyond its mana, not all of which would have found another use. */
export function profit({ power, cost, effect }: DuelSpell): number {
  return power + (effect ? effectUsually(effect) : 0) - MANA * 0.8 * cost;
}

function effectUsually(effect: Effect): number {
  switch (effect.kind) {
    case "mend":
    case "drain":
      return effect.amount * 0.9;
    case "burn":
    case "renew":
      return effect.amount * effect.turns * 0.85;
    case "doom":
      return effect.amount * 0.8;
    case "ward":
      return effect.amount * 0.35;
    case "inspire":
      return effect.amount * MANA * 0.5;
    case "steal":
      return effect.amount * MANA * 1.6;
    case "cleanse":
      return TEMPO * 2.4;
    case "silence":
      return SILENCE;
    case "bind":
    case "rekindle":
      return TEMPO;
  }
}

function effectNow(duel: Duel, spell: TomeSpell, effect: Effect, target: Duelist): number {
  const { actor } = duel;
  const { fullHealth } = duel.field;
  const turnsLeft = Math.ceil(Math.min(actor.person.health, target.person.health) / DAMAGE_A_TURN);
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
      return Math.min(effect.amount, target.mana) * MANA * 2;
    case "silence": {
      if (strongestBlow(duel, actor, spell) + spell.power >= target.person.health) return KILL / 2;
      const threat = strongestBlow(duel, target);
      return threat >= actor.person.health ? KILL / 2 : threat * 0.3;
    }
    case "ward":
    case "bind":
      return target.spent.length < target.spells.length ? effectUsually(effect) * 1.3 : 0;
    case "rekindle":
      return actor.spent.length * TEMPO;
    case "cleanse":
      return actor.conditions
        .filter(isCurse)
        .reduce((sum, { kind, amount, turns }) => sum + (amount * (kind === "burn" ? turns : 1)) / 2, 0);
    case "inspire":
      return effectUsually(effect);
  }
}
