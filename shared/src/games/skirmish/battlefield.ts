import { distance } from "#shared/engine/core/place.js";
import type { Random } from "#shared/engine/chance/random.js";
import { auraOn } from "./auras.js";
import type { Field, FieldUnit, SkirmishSpell } from "./board.js";
import type { SkirmishEvent } from "./events.js";
import { DIE_FACES, oddsOf } from "./odds.js";

/** The units on their ground, and all that changes their health. A unit that changes is replaced, never altered. */
export class Battlefield implements Field {
  readonly terrain: Field["terrain"];
  readonly beacons: Field["beacons"];
  readonly tome: Field["tome"];
  readonly mostDamage: Field["mostDamage"];
  readonly units: FieldUnit[];
  /** Where to report what happens. Null while a bot is only imagining it. */
  events: SkirmishEvent[] | null = null;

  constructor({ terrain, beacons, tome, mostDamage, units }: Field) {
    this.terrain = terrain;
    this.beacons = beacons;
    this.tome = tome;
    this.mostDamage = mostDamage;
    this.units = [...units];
  }

  find(id: string): FieldUnit | undefined {
    return this.units.find((unit) => unit.id === id);
  }

  /** Returns the unit as it now is. */
  change(id: string, changes: Partial<FieldUnit>): FieldUnit {
    const index = this.units.findIndex((unit) => unit.id === id);
    return (this.units[index] = { ...(this.units[index] as FieldUnit), ...changes });
  }

  rollAttack(attacker: FieldUnit, target: FieldUnit, moved: boolean, random: Random): void {
    const odds = oddsOf(this, attacker, target, { from: attacker, moved });
    const rolls = roll(odds.dice, random);
    const saves = roll(rolls.filter((face) => face <= odds.hitOn).length, random);
    const wounds = saves.filter((face) => face > odds.saveOn).length;
    const damage = Math.min(wounds, target.health, this.mostDamage ?? Infinity);
    const limited = damage < Math.min(wounds, target.health) ? ", the most for one attack" : "";
    this.events?.push({
      type: "attacked",
      unitId: attacker.id,
      targetId: target.id,
      ...odds,
      rolls,
      saves,
      damage,
      message:
        `${attacker.label} attacks ${target.label}: ${saves.length} of ${odds.dice} dice hit, ` +
        `${saves.length - wounds} saved, ${damage} damage${limited}.`,
    });
    this.#wound(target, damage);

    const { drain, blast } = attacker.traits;
    if (drain && damage > 0) this.#heal(attacker, drain);
    if (blast && damage > 0) {
      for (const other of this.units) {
        const caught = other.side === target.side && other.health > 0 && distance(other, target) === 1;
        if (caught) this.#hurt(attacker, other, "blast", blast);
      }
    }
    const { riposte } = target.traits;
    if (riposte && damage < target.health && distance(attacker, target) === 1) {
      this.#hurt(target, this.find(attacker.id) as FieldUnit, "riposte", riposte);
    }
  }

  cast(caster: FieldUnit, target: FieldUnit, spell: SkirmishSpell, damage: number): void {
    const message = `${caster.label} casts ${spell.name} at ${target.label}: ${damage} damage.`;
    this.events?.push({
      type: "spellCast",
      unitId: caster.id,
      targetId: target.id,
      spellId: spell.id,
      damage,
      message,
    });
    this.#wound(target, damage);
  }

  /** What happens between two rounds: wounds mend, and the living are ready again. */
  rest(): void {
    for (const unit of this.units) {
      if (unit.health === 0) continue;
      this.#heal(unit, (unit.traits.regenerate ?? 0) + auraOn(this, unit, "mend"));
      this.change(unit.id, { ready: true });
    }
  }

  #hurt(source: FieldUnit, victim: FieldUnit, cause: "blast" | "riposte", strength: number): void {
    const damage = Math.min(strength, victim.health);
    const message = `${source.label}'s ${cause} costs ${victim.label} ${damage} health.`;
    this.events?.push({ type: "hurt", unitId: source.id, targetId: victim.id, cause, damage, message });
    this.#wound(victim, damage);
  }

  #wound(victim: FieldUnit, damage: number): void {
    if (damage === 0) return;
    const health = victim.health - damage;
    this.change(victim.id, health === 0 ? { health, ready: false } : { health });
    if (health === 0) this.events?.push({ type: "fell", unitId: victim.id, message: `${victim.label} falls.` });
  }

  #heal(unit: FieldUnit, strength: number): void {
    const amount = Math.min(strength, unit.maxHealth - unit.health);
    if (amount === 0) return;
    this.change(unit.id, { health: unit.health + amount });
    this.events?.push({ type: "healed", unitId: unit.id, amount, message: `${unit.label} regains ${amount} health.` });
  }
}

function roll(dice: number, random: Random): number[] {
  const faces: number[] = [];
  for (let die = 0; die < dice; die++) faces.push(1 + random.below(DIE_FACES));
  return faces;
}
