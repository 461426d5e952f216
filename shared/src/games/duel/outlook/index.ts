import { chanceOf, sureWin } from "#shared/engine/chance/win-model.js";
import type { Judge } from "#shared/engine/room/outlook.js";
import { type DuelBoard, sideHealth } from "#shared/games/duel/board.js";
import { readDuel } from "./reading.js";
import { sureWinner } from "./sure-winner.js";
import { WEIGHTS } from "./weights.js";

/** Who is winning a duel. */
export const DUEL_JUDGE = {
  outlook(board) {
    const sure = !board.ending && sureWinner(board);
    if (sure) return sureWin(sure, ["hero", "enemy"], sure === "hero" ? "heroes have" : "enemies have");
    const hero = board.ending ? Number(board.currentlyBattlingHeroes > 0) : chanceOf(readDuel(board), WEIGHTS);
    return { chances: { hero, enemy: 1 - hero } };
  },
  commentary: {
    sides: { hero: "heroes", enemy: "enemies" },
    score: (board) => ({
      measure: "health",
      sides: { hero: sideHealth(board, "hero"), enemy: sideHealth(board, "enemy") },
    }),
    why({ winner, reason }) {
      return reason === "defeat" ? `: no ${winner === "hero" ? "enemy" : "hero"} was left standing` : null;
    },
  },
} satisfies Judge<DuelBoard>;
