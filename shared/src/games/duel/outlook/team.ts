import type { DuelBoard, DuelPerson, DuelSide, DuelTerms } from "#shared/games/duel/board.js";
import { profit } from "#shared/games/duel/bots/appraise.js";

/** The living of one side, summed up. */
export interface Team {
  /** What each will have left once their curses and renewals have run, lowest first. */
  healths: number[];
  health: number;
  /** The lowest health now. */
  weakest: number;
  mana: number;
  spells: number;
  /** What its spells are worth beyond their mana: all of them, and those that are ready. */
  book: number;
  ready: number;
  /** The mana that its ready spells cost beyond what their casters have. */
  manaShort: number;
  /** The power of the strongest spell that one of them could cast now. */
  blow: number;
  silenced: number;
  wards: number;
}

export function teamOf({ people, order, terms }: DuelBoard, side: DuelSide): Team {
  const team: Team = {
    healths: [],
    health: 0,
    weakest: Infinity,
    mana: 0,
    spells: 0,
    book: 0,
    ready: 0,
    manaShort: 0,
    blow: 0,
    silenced: 0,
    wards: 0,
  };
  for (const seatId of order) {
    const person = people[seatId] as DuelPerson;
    if (person.side === side && person.health > 0) enlist(team, person, terms);
  }
  if (team.healths.length > 1) team.healths.sort((one, other) => one - other);
  return team;
}

function enlist(team: Team, person: DuelPerson, terms: DuelTerms | null): void {
  let { health } = person;
  let isSilenced = false;
  for (const { kind, amount, turns } of person.conditions) {
    if (kind === "burn") health -= amount * turns;
    else if (kind === "renew") health += amount * turns;
    else if (kind === "doom") health -= amount;
    else if (kind === "ward") team.wards += amount;
    else isSilenced = true;
  }
  health = Math.max(1, health);
  team.healths.push(health);
  team.health += health;
  team.weakest = Math.min(team.weakest, person.health);
  team.mana += person.mana;
  team.spells += person.spells.length;
  team.silenced += Number(isSilenced);

  const bloodMana = terms && person.side === "enemy" ? (person.health - 1) / terms.bloodPrice : 0;
  let readyCost = 0;
  for (const spell of person.spells) {
    const worth = profit(spell);
    team.book += worth;
    if (person.spent.includes(spell.id)) continue;
    team.ready += worth;
    readyCost += spell.cost;
    if (!isSilenced && spell.cost <= person.mana + bloodMana) team.blow = Math.max(team.blow, spell.power);
  }
  team.manaShort += Math.max(0, readyCost - person.mana);
}

/**
 * How much a side can deal before it falls, if its weakest fall first: each point of health counts once for everyone
 * who is still fighting while it lasts. `perBlow` counts whole blows of that power instead of points.
 */
export function stayingPower({ healths }: Team, perBlow = 1): number {
  return healths.reduce((sum, health, fallen) => sum + Math.ceil(health / perBlow) * (healths.length - fallen), 0);
}
