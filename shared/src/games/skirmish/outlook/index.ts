import { chanceOf, sureWin } from "#shared/engine/chance/win-model.js";
import { lookUp } from "#shared/engine/core/text.js";
import type { Judge } from "#shared/engine/room/outlook.js";
import type { SkirmishBoard } from "#shared/games/skirmish/board.js";
import { readSkirmish } from "./reading.js";
import { sureWinner } from "./sure-winner.js";
import { WEIGHTS } from "./weights.js";

/** Who is winning a skirmish. A draw counts as half a win for each side. */
export const SKIRMISH_JUDGE = {
  outlook(board) {
    const sure = sureWinner(board);
    if (sure) return sureWin(sure, ["hero", "enemy"], sure === "hero" ? "heroes have" : "enemies have");
    const hero = chanceOf(readSkirmish(board), WEIGHTS);
    return { chances: { hero, enemy: 1 - hero } };
  },
  commentary: {
    sides: { hero: "heroes", enemy: "enemies" },
    score: ({ score }) => ({ measure: "beacon points", sides: { hero: score.hero, enemy: score.enemy } }),
    why({ winner, reason }, { score: { hero, enemy } }) {
      const reasons = {
        beacons: ` on beacon points, ${Math.max(hero, enemy)} to ${Math.min(hero, enemy)}`,
        elimination: `: no ${winner === "hero" ? "enemy" : "hero"} was left standing`,
        survivors: ": the beacon points were level, and their survivors were worth more",
        draw: ": the beacon points were level, and so were the survivors",
      };
      return lookUp(reasons, reason) ?? null;
    },
  },
} satisfies Judge<SkirmishBoard>;
