import type { DuelTerms } from "./board.js";
import type { Duelist } from "./duelist.js";
import type { DuelEvent, Harm, Healing } from "./events.js";

const HARMS = {
  burn: (name: string, amount: number) => `${name} burns for ${amount}.`,
  doom: (name: string, amount: number) => `Doom strikes ${name} for ${amount}.`,
  ward: (name: string, amount: number) => `The ward strikes back at ${name} for ${amount}.`,
  blood: (name: string, amount: number) => `${name} pays ${amount} health in place of mana.`,
  dusk: (name: string, amount: number) => `The dusk takes ${amount} from ${name}.`,
};

const HEALINGS = {
  mend: (name: string, amount: number) => `${name} is mended by ${amount}.`,
  renew: (name: string, amount: number) => `${name} is renewed by ${amount}.`,
  drain: (name: string, amount: number) => `${name} drains ${amount} health.`,
  prayer: (name: string, amount: number) => `${name} prays, and heals by ${amount}.`,
};

/** Everyone in a duel, and the ways other than an attack in which their health and mana change. */
export class Field {
  /** In the order of play. */
  readonly duelists: readonly Duelist[];
  readonly fullHealth: number;
  readonly terms: DuelTerms | null;
  /** Where what happens is told. Null in a bot's imagined futures, which then build no messages. */
  events: DuelEvent[] | null = null;

  constructor(duelists: readonly Duelist[], fullHealth: number, terms: DuelTerms | null) {
    this.duelists = duelists;
    this.fullHealth = fullHealth;
    this.terms = terms;
  }

  /** The living of one's own side, oneself included. */
  alliesOf(duelist: Duelist): Duelist[] {
    return this.duelists.filter((other) => other.person.isAlive && other.isAllyOf(duelist));
  }

  harm(victim: Duelist, most: number, cause: Harm): void {
    const { seatId, person } = victim;
    const amount = Math.min(most, person.health);
    if (amount === 0) return;
    person.health -= amount;
    this.events?.push({ type: "hurt", seatId, amount, cause, message: HARMS[cause](person.name, amount) });
    if (!person.isAlive) this.fall(victim, cause);
  }

  heal({ seatId, person }: Duelist, most: number, cause: Healing): void {
    const amount = Math.min(most, this.fullHealth - person.health);
    if (amount === 0 || !person.isAlive) return;
    person.health += amount;
    this.events?.push({ type: "healed", seatId, amount, cause, message: HEALINGS[cause](person.name, amount) });
  }

  /** Returns how much of the mana there was room for. */
  giveMana(duelist: Duelist, most: number): number {
    const amount = Math.min(most, (this.terms?.mostMana ?? 0) - duelist.mana);
    duelist.mana += amount;
    return amount;
  }

  /** Puts someone out of the match. */
  fall(victim: Duelist, cause: Harm | "attack" | "resignation" | "forfeit"): void {
    victim.person.health = 0;
    victim.lift(() => true);
    const verb = cause === "resignation" ? "resigns" : cause === "forfeit" ? "forfeits" : "falls";
    this.events?.push({ type: "fell", seatId: victim.seatId, cause, message: `${victim.name} ${verb}.` });
  }
}
