// The one duel that every system plays: classic rules, and so much health that nobody falls.
import { CLASSIC_SPELLS } from "../dist/shared/src/games/duel/catalogue.js";
import { Battle, Enemy, Hero, Spell } from "../dist/shared/src/games/duel/index.js";

export const HEALTH = 1_000_000;
export const TURN_SECONDS = 3600;
export const SEATS = ["hero1", "enemy1"];
export const TOME = CLASSIC_SPELLS.map(({ id, name, power, evilness }) => ({ id, name, power, evilness }));

const weakest = (spells) => spells.reduce((one, other) => (other.power < one.power ? other : one)).id;
const CHOSEN = [
  weakest(TOME.filter(({ evilness }) => evilness < 7)),
  weakest(TOME.filter(({ evilness }) => evilness >= 7)),
];

/** The command of a turn, counted from 0: each learns a spell, and then they trade blows. */
export function duelMove(turn) {
  const seat = turn % 2;
  const spellId = CHOSEN[seat];
  if (turn < 2) return { seat, event: "learnSpell", payload: { spellId } };
  return { seat, event: "attack", payload: { spellId, targetId: SEATS[1 - seat] } };
}

const SPELLS = new Map(TOME.map(({ id, name, power, evilness }) => [id, new Spell(name, power, evilness)]));
const SPELL_IDS = new Map([...SPELLS].map(([id, spell]) => [spell, id]));

/** The rules for the peers that can hold objects: Duskhall's own classes, with nothing around them but the turn. */
export class PlainDuel {
  people = { hero1: new Hero("Hero", HEALTH), enemy1: new Enemy("Enemy", HEALTH) };
  battle = new Battle(Object.values(this.people));

  /** A new duel, or the one whose `state()` is given. */
  constructor({ turn = 0, people = {} } = {}) {
    this.turn = turn;
    for (const [seatId, { health, spells }] of Object.entries(people)) {
      for (const spellId of spells) this.people[seatId].learnSpell(SPELLS.get(spellId));
      this.people[seatId].health = health;
    }
  }

  state() {
    const shown = ({ health, spells }) => ({ health, spells: spells.map((spell) => SPELL_IDS.get(spell)) });
    const people = Object.fromEntries(SEATS.map((seatId) => [seatId, shown(this.people[seatId])]));
    return { turn: this.turn, status: this.battle.whoIsWinning(), people };
  }

  play(seatId, event, { spellId, targetId }) {
    const [actor, target, spell] = [this.people[seatId], this.people[targetId], SPELLS.get(spellId)];
    if (seatId !== SEATS[this.turn % 2] || !spell || (event === "attack" && !target)) return false;
    const { ok } = event === "attack" ? actor.attack(target, spell) : actor.learnSpell(spell);
    if (ok) this.turn++;
    return ok;
  }
}
