import type { Bot } from "#shared/engine/driver/game.js";
import { QuickRandom, type Random } from "#shared/engine/chance/random.js";
import { actionOf } from "#shared/games/duel/actions.js";
import type { DuelBoard, DuelSpell } from "#shared/games/duel/board.js";
import type { Duel, Move } from "#shared/games/duel/duel.js";
import type { Duelist } from "#shared/games/duel/duelist.js";
import { visibleLibrary } from "#shared/games/duel/preview.js";
import type { TomeSpell } from "#shared/games/duel/tome.js";
import { appraise, heroesLead } from "./appraise.js";
import { imagine } from "./imagine.js";
import { byInstinct, instinctBot } from "./instinct.js";

/** For one against one. Larger duels get fewer, since each of theirs is longer and wider. */
const ITERATIONS = 250;
const EXPLORATION = 0.5;
const ROLLOUT_ERROR = 2;
/** A lead of this much health is a clear one. */
const CLEAR_LEAD = 25;
const MOST_CHOICES = 7;
const MOST_ROLLOUT_TURNS = 60;

/** A sequence of moves. It stands for every position that they can lead to, whatever the tome turns up. */
class Line {
  readonly next = new Map<string, Line>();
  visits = 0;
  /** In how many iterations its last move was possible. */
  chances = 0;
  reward = 0;
}

/** Monte Carlo tree search over guesses at the decks. The classic rules leave nothing to search for. */
export function searchingBot(spells: readonly DuelSpell[]): Bot<DuelBoard> {
  return (turn) => {
    const { board } = turn.state;
    if (board.terms === null || turn.actions.length === 1) return instinctBot(0)(turn);
    const random = new QuickRandom(turn.random() * 2 ** 32);
    const library = visibleLibrary(board, spells);
    const root = new Line();
    const iterations = ITERATIONS * (2 / Math.max(2, board.numPeople)) ** 1.5;
    for (let count = 0; count < iterations; count++) explore(root, imagine(board, library, random), random);

    const visits = (move: Move): number => root.next.get(keyOf(move))?.visits ?? 0;
    const choices = choicesIn(imagine(board, library, random));
    return actionOf(choices.reduce((best, move) => (visits(move) > visits(best) ? move : best)));
  };
}

function explore(root: Line, duel: Duel, random: Random): void {
  const path: [Line, Duelist][] = [];
  let line = root;
  do {
    const mover = duel.actor;
    const [move, next] = select(line, duel);
    duel.play(move);
    path.push([(line = next), mover]);
  } while (line.visits > 0 && duel.winner === null);

  const fraction = (): number => random.fraction();
  for (let turns = 0; duel.winner === null && turns < MOST_ROLLOUT_TURNS; turns++) {
    duel.play(byInstinct(duel, ROLLOUT_ERROR, fraction));
  }
  for (const [step, mover] of path) {
    step.visits++;
    step.reward += rewardOf(duel, mover);
  }
}

/** The most promising move that has not been tried, or else the one with the highest upper confidence bound. */
function select(line: Line, duel: Duel): [Move, Line] {
  let best: [Move, Line] | undefined;
  let bestBound = -Infinity;
  for (const move of choicesIn(duel)) {
    const key = keyOf(move);
    const next = line.next.get(key) ?? new Line();
    if (next.chances++ === 0) line.next.set(key, next);
    const { visits, chances, reward } = next;
    const bound = visits === 0 ? Infinity : reward / visits + EXPLORATION * Math.sqrt(Math.log(chances) / visits);
    if (bound <= bestBound) continue;
    best = [move, next];
    bestBound = bound;
  }
  return best as [Move, Line];
}

/** The moves worth searching, the best-looking first. */
function choicesIn(duel: Duel): Move[] {
  const scored = duel.moves().map((move) => ({ move, score: appraise(duel, move) }));
  scored.sort((one, other) => other.score - one.score);
  return scored.slice(0, MOST_CHOICES).map(({ move }) => move);
}

function keyOf(move: Move): string {
  if (move.event === "pass") return "";
  const { id } = (move.spell as TomeSpell).card;
  return move.event === "attack" ? `${id} ${move.target.seatId}` : id;
}

/** From 0 to 1: half for the result and half for the margin, which tells a near miss from a rout. */
function rewardOf(duel: Duel, { side, person }: Duelist): number {
  if (side === "neutral") return person.isAlive ? 0.7 + (0.3 * person.health) / duel.field.fullHealth : 0;
  const margin = 0.5 + Math.tanh((side === "hero" ? heroesLead(duel) : -heroesLead(duel)) / CLEAR_LEAD) / 2;
  return duel.winner === null ? margin : (Number(duel.winner === side) + margin) / 2;
}
