import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { Battle } from "./battle.js";
import { type DuelBoard, type DuelPerson, duskDamage, roundOf } from "./board.js";
import { Duelist } from "./duelist.js";
import { applyEffect, wearConditions } from "./effects.js";
import { Field } from "./field.js";
import type { Tome, TomeSpell } from "./tome.js";

/** One turn's action. An attack with no spell uses the first one learned. */
export type Move =
  | { event: "attack"; target: Duelist; spell: TomeSpell | undefined }
  | { event: "learnSpell"; spell: TomeSpell }
  | { event: "pass" };

/** The move that is always legal. */
export const PASS: Move = { event: "pass" };

/** A duel under way, by either set of rules. Rooms, previews and the bots' imagined futures all run on it. */
export class Duel {
  readonly field: Field;
  readonly tome: Tome;
  readonly battle: Battle;
  readonly order: string[];
  turnNumber: number;
  skipped: number;
  #winner: "hero" | "enemy" | null = null;

  constructor(board: DuelBoard, tome: Tome) {
    const duelists = board.order.map((id) => new Duelist(id, board.people[id] as DuelPerson, tome.library));
    this.field = new Field(duelists, board.fullHealth, board.terms);
    this.tome = tome;
    this.battle = new Battle(duelists.map((duelist) => duelist.person));
    this.order = board.order;
    this.turnNumber = board.turnNumber;
    this.skipped = board.skipped;
    this.#judge();
  }

  /** Whose turn it is. */
  get actor(): Duelist {
    return this.field.duelists[(this.turnNumber - 1 + this.skipped) % this.order.length] as Duelist;
  }

  /** There are no draws: people fall one at a time, and play stops once a side has nobody. */
  get winner(): "hero" | "enemy" | null {
    return this.#winner;
  }

  seat(seatId: string): Duelist | undefined {
    return this.field.duelists[this.order.indexOf(seatId)];
  }

  /** The health that a caster would pay for the mana that they lack. Infinite for all but enemies. */
  bloodFor(caster: Duelist, spell: TomeSpell): number {
    const missing = spell.card.cost - caster.mana;
    if (missing <= 0 || this.field.terms === null) return 0;
    return caster.side === "enemy" ? missing * this.field.terms.bloodPrice : Infinity;
  }

  /** Why this person could not make this move in their turn, or null. The checks of the classes come first. */
  whyNot(actor: Duelist, move: Move): Refusal | null {
    if (move.event === "pass") return null;
    if (move.event === "learnSpell") {
      const refusal = actor.person.whyNotLearn(move.spell);
      if (refusal || this.tome.offers(move.spell)) return refusal;
      return refuse("NOT_IN_TOME", `${move.spell.name} is not face up in the tome.`);
    }
    const refusal = actor.person.whyNotAttack(move.target.person, move.spell);
    if (refusal) return refusal;
    const spell = move.spell ?? (actor.spells[0] as TomeSpell);
    switch (this.#hindrance(actor, spell)) {
      case null:
        return null;
      case "SILENCED":
        return refuse("SILENCED", "You are silenced, and cannot attack this turn.");
      case "SPELL_SPENT":
        return refuse("SPELL_SPENT", `${spell.name} is spent. Rest (pass) to ready it.`);
      case "NOT_ENOUGH_MANA": {
        const blood = actor.side === "enemy" ? " Paying the rest in health would kill you." : "";
        const message = `${spell.name} costs ${spell.card.cost} mana, and you have ${actor.mana}.${blood}`;
        return refuse("NOT_ENOUGH_MANA", message);
      }
    }
  }

  /** Every legal move of the actor: attacks, then spells to learn, then the pass. */
  moves(): Move[] {
    const { actor } = this;
    const moves: Move[] = [];
    for (const spell of actor.spells) {
      if (this.#hindrance(actor, spell) !== null) continue;
      for (const target of this.field.duelists) {
        if (target === actor || actor.person.whyNotAttack(target.person, spell)) continue;
        moves.push({ event: "attack", target, spell });
      }
    }
    for (const card of this.tome.faceUp) {
      const spell = this.tome.library.get(card.id) as TomeSpell;
      if (actor.person.whyNotLearn(spell) === null) moves.push({ event: "learnSpell", spell });
    }
    moves.push(PASS);
    return moves;
  }

  /** Makes a legal move for the actor, and ends their turn. */
  play(move: Move): void {
    const { actor, field } = this;
    if (move.event === "attack") this.#attack(actor, move.target, move.spell ?? (actor.spells[0] as TomeSpell));
    else if (move.event === "learnSpell") this.#learn(actor, move.spell);
    else this.#rest(actor);

    if (this.#winner === null && field.terms !== null && actor.person.isAlive) {
      field.giveMana(actor, field.terms.manaPerTurn);
      wearConditions(field, actor);
      field.harm(actor, duskDamage(field.terms, roundOf(this)), "dusk");
    }
    if (!actor.person.isAlive) this.#judge();
    if (this.#winner === null) this.#nextTurn();
  }

  /** Takes a living person out of the match, in or out of their turn. */
  withdraw(duelist: Duelist, reason: "resignation" | "forfeit"): void {
    this.field.fall(duelist, reason);
    this.#judge();
    if (this.#winner === null && duelist === this.actor) this.#nextTurn();
  }

  #hindrance(caster: Duelist, spell: TomeSpell): "SILENCED" | "SPELL_SPENT" | "NOT_ENOUGH_MANA" | null {
    if (this.field.terms === null) return null;
    if (caster.has("silence")) return "SILENCED";
    if (!caster.isReady(spell)) return "SPELL_SPENT";
    return this.bloodFor(caster, spell) >= caster.person.health ? "NOT_ENOUGH_MANA" : null;
  }

  #attack(caster: Duelist, target: Duelist, spell: TomeSpell): void {
    const { field } = this;
    const { id, name, cost, effect } = spell.card;
    const outcome = caster.person.attack(target.person, spell);
    if (!outcome.ok) throw new Error(`An illegal attack was played: ${outcome.message}`);
    field.events?.push({
      type: "attacked",
      seatId: caster.seatId,
      targetId: target.seatId,
      spellId: id,
      damage: outcome.damage,
      message: `${caster.name} hits ${target.name} with ${name} for ${outcome.damage}.`,
    });
    if (outcome.killed) {
      field.fall(target, "attack");
      this.#judge();
    }
    if (field.terms === null) return;

    field.harm(caster, this.bloodFor(caster, spell), "blood");
    caster.mana = Math.max(0, caster.mana - cost);
    caster.spent = [...caster.spent, id];
    if (this.#winner !== null) return;
    if (effect) applyEffect(field, effect, caster, target);
    for (const { kind, amount } of target.conditions) if (kind === "ward") field.harm(caster, amount, kind);
  }

  #learn(learner: Duelist, spell: TomeSpell): void {
    const { events } = this.field;
    const { id, name } = spell.card;
    learner.learn(spell);
    events?.push({
      type: "learned",
      seatId: learner.seatId,
      spellId: id,
      pick: { kind: "spell", id },
      message: `${learner.name} learns ${name}.`,
    });
    const drawn = this.tome.replace(spell);
    if (drawn === null) return;
    events?.push({
      type: "revealed",
      offer: { kind: "spell", ids: [drawn.id] },
      message: `The tome turns up ${drawn.name}.`,
    });
  }

  #rest(actor: Duelist): void {
    const { field } = this;
    const verb = field.terms === null ? "passes" : "rests";
    field.events?.push({ type: "passed", seatId: actor.seatId, message: `${actor.name} ${verb}.` });
    if (field.terms === null) return;
    if (actor.spent.length > 0) actor.spent = [];
    field.giveMana(actor, field.terms.restMana);
    if (actor.side === "hero") field.heal(actor, field.terms.prayerHealth, "prayer");
  }

  #nextTurn(): void {
    const round = roundOf(this);
    this.turnNumber++;
    while (!this.actor.person.isAlive) this.skipped++;
    const { actor, field } = this;
    if (actor.conditions.length > 0) actor.lift(({ kind }) => kind === "ward");
    if (round + 1 === field.terms?.duskRound && roundOf(this) > round) {
      field.events?.push({ type: "duskFell", message: "Dusk falls. From now on every turn costs health." });
    }
  }

  #judge(): void {
    if (this.battle.currentlyBattlingEnemies === 0) this.#winner = "hero";
    else if (this.battle.currentlyBattlingHeroes === 0) this.#winner = "enemy";
  }
}
