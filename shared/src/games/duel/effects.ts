import type { Condition, Effect } from "./board.js";
import type { Duelist } from "./duelist.js";
import type { Field } from "./field.js";

const AFFLICTED = {
  burn: "catches fire",
  doom: "is doomed",
  silence: "is silenced",
  renew: "begins to heal",
  ward: "raises a ward",
};

/** Whether a condition harms its bearer's health, so that cleansing halves it. */
export function isCurse({ kind }: Condition): boolean {
  return kind === "burn" || kind === "doom";
}

/** Carries out a spell's effect, after its damage. */
export function applyEffect(field: Field, effect: Effect, caster: Duelist, target: Duelist): void {
  switch (effect.kind) {
    case "burn":
    case "doom":
    case "silence":
      return layOn(field, target, effect);
    case "renew":
    case "ward":
      return layOn(field, caster, effect);
    case "mend":
      return field.heal(mostWounded(field.alliesOf(caster)), effect.amount, "mend");
    case "drain":
      return field.heal(caster, effect.amount, "drain");
    case "inspire":
      return inspire(field, caster, effect.amount);
    case "steal":
      return steal(field, caster, target, effect.amount);
    case "cleanse":
      return field.alliesOf(caster).forEach((ally) => cleanse(field, ally));
    case "rekindle":
      return rekindle(field, caster);
    case "bind":
      return bind(field, target);
  }
}

/** Lets a person's conditions act as their turn ends, healing first. A ward waits for the start of their next turn. */
export function wearConditions(field: Field, bearer: Duelist): void {
  const { conditions } = bearer;
  if (conditions.length === 0) return;
  const left: Condition[] = [];
  for (const condition of conditions) {
    const { kind, amount, turns } = condition;
    if (kind === "ward") left.push(condition);
    else if (turns > 1) left.push({ kind, amount, turns: turns - 1 });
    if (kind === "renew") field.heal(bearer, amount, kind);
  }
  bearer.conditions = left;
  for (const { kind, amount, turns } of conditions) {
    if (kind === "burn" || (kind === "doom" && turns === 1)) field.harm(bearer, amount, kind);
  }
}

function layOn(field: Field, bearer: Duelist, condition: Condition): void {
  if (!bearer.person.isAlive || (condition.kind === "silence" && bearer.has("silence"))) return;
  bearer.conditions = [...bearer.conditions, condition];
  const { seatId, name } = bearer;
  field.events?.push({ type: "condition", seatId, condition, message: `${name} ${AFFLICTED[condition.kind]}.` });
}

function mostWounded(allies: Duelist[]): Duelist {
  return allies.reduce((worst, ally) => (ally.person.health < worst.person.health ? ally : worst));
}

function inspire(field: Field, caster: Duelist, most: number): void {
  const amount = field.giveMana(caster, most);
  if (amount === 0) return;
  field.events?.push({
    type: "manaGained",
    seatId: caster.seatId,
    amount,
    message: `${caster.name} gains ${amount} mana.`,
  });
}

function steal(field: Field, thief: Duelist, victim: Duelist, most: number): void {
  const amount = Math.min(most, victim.mana);
  if (amount === 0) return;
  victim.mana -= amount;
  field.giveMana(thief, amount);
  field.events?.push({
    type: "manaStolen",
    seatId: thief.seatId,
    targetId: victim.seatId,
    amount,
    message: `${thief.name} steals ${amount} mana from ${victim.name}.`,
  });
}

function cleanse(field: Field, ally: Duelist): void {
  if (!ally.conditions.some(isCurse)) return;
  ally.conditions = ally.conditions
    .map((condition) => (isCurse(condition) ? { ...condition, amount: Math.floor(condition.amount / 2) } : condition))
    .filter((condition) => condition.amount > 0 || !isCurse(condition));
  field.events?.push({ type: "cleansed", seatId: ally.seatId, message: `The curses on ${ally.name} weaken.` });
}

/** The spell that was just cast is the last of the spent ones, and stays spent. */
function rekindle(field: Field, caster: Duelist): void {
  if (caster.spent.length === 1) return;
  caster.spent = caster.spent.slice(-1);
  field.events?.push({
    type: "rekindled",
    seatId: caster.seatId,
    message: `${caster.name}'s other spells are ready again.`,
  });
}

function bind(field: Field, victim: Duelist): void {
  const ready = victim.spells.filter((spell) => victim.isReady(spell));
  if (ready.length === 0 || !victim.person.isAlive) return;
  const { card } = ready.reduce((strongest, spell) => (spell.power > strongest.power ? spell : strongest));
  victim.spent = [...victim.spent, card.id];
  field.events?.push({
    type: "bound",
    seatId: victim.seatId,
    spellId: card.id,
    message: `${victim.name}'s ${card.name} is bound, and counts as spent.`,
  });
}
