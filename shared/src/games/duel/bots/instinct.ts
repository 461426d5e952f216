import type { Bot } from "#shared/engine/driver/game.js";
import { actionOf } from "#shared/games/duel/actions.js";
import type { DuelBoard } from "#shared/games/duel/board.js";
import { Duel, type Move, PASS } from "#shared/games/duel/duel.js";
import { visibleLibrary } from "#shared/games/duel/preview.js";
import { Tome } from "#shared/games/duel/tome.js";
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
    return actionOf(byInstinct(new Duel(board, new Tome(visibleLibrary(board), board.tome)), error, random));
  };
}
