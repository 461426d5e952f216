import type { Action } from "#shared/engine/protocol/state.js";
import { actionOf, legalMove } from "#shared/games/duel/actions.js";
import { type DuelBoard, type DuelPerson, duskDamage, roundOf } from "#shared/games/duel/board.js";
import { Duel } from "#shared/games/duel/duel.js";
import { type Library, Tome, libraryOf } from "#shared/games/duel/tome.js";

type Side = "hero" | "enemy";

/** This turn and the next. A spell that the tome has yet to turn up cannot be cast so soon. */
const TURNS = 2;

/** The side that can win within two turns whatever the other does, if there is one. */
export function sureWinner(board: DuelBoard): Side | null {
  if (!isNearTheEnd(board)) return null;
  const people = Object.values(board.people);
  return winnerAfter(board, libraryOf([...board.tome, ...people.flatMap(({ spells }) => spells)]), []);
}

/** A quick test that spares most positions the search: is a side down to those whom two turns could fell? */
function isNearTheEnd(board: DuelBoard): boolean {
  const { people, order, terms, currentlyBattlingHeroes: heroes, currentlyBattlingEnemies: enemies } = board;
  if (Math.min(heroes, enemies) > TURNS) return false;
  const dusk = duskDamage(terms, roundOf(board) + 1);
  return order.some((seatId) => {
    const { side, health, conditions } = people[seatId] as DuelPerson;
    if (health === 0 || side === "neutral" || (side === "hero" ? heroes : enemies) > TURNS) return false;
    let [harm, blow] = [dusk, 0];
    for (const { kind, amount } of conditions) if (kind === "burn" || kind === "doom") harm += amount;
    for (const otherId of order) {
      const other = people[otherId] as DuelPerson;
      if (other.side === side || other.health === 0) continue;
      for (const { power, effect } of other.spells)
        blow = Math.max(blow, power + (effect?.kind === "burn" ? effect.amount : 0));
    }
    return health <= harm + blow * (order.length > 2 ? TURNS : 1);
  });
}

function winnerAfter(board: DuelBoard, library: Library, actions: Action[]): Side | null {
  const duel = new Duel(board, new Tome(library, board.tome));
  for (const action of actions) {
    const legal = legalMove(duel, duel.actor, action);
    if (legal.ok) duel.play(legal.move);
  }
  if (duel.winner !== null || actions.length === TURNS) return duel.winner;
  const winners = new Set<Side | null>();
  for (const move of duel.moves()) {
    const winner = winnerAfter(board, library, [...actions, actionOf(move)]);
    if (winner === duel.actor.side) return winner;
    winners.add(winner);
  }
  return winners.size === 1 ? ([...winners][0] as Side | null) : null;
}
