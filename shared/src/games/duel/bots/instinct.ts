import type { Bot } from "#shared/engine/driver/game.js";
import { actionOf } from "#shared/games/duel/actions.js";
import type { DuelBoard } from "#shared/games/duel/board.js";
import { type Duel, type Move, PASS } from "#shared/games/duel/duel.js";
import { visibleDuel } from "#shared/games/duel/preview.js";
import { appraise } from "./appraise.js";

/** The move that looks best when each is misjudged by up to `error` points of health. */
export function byInstinct(duel: Duel, error: number, random: () => number): Move {
  let best = PASS;
  let bestScore = -Infinity;
  for (const move of duel.moves()) {
    const score = appraise(duel, move) + error * random();
    if (score <= bestScore) continue;
    best = move;
    bestScore = score;
  }
  return best;
}

/** A bot that never looks ahead. */
export function instinctBot(error: number): Bot<DuelBoard> {
  return ({ state: { board }, random }) => {
    return actionOf(byInstinct(visibleDuel(board), error, random));
  };
}
