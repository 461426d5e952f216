import { chanceOf, sureWin } from "#shared/engine/chance/win-model.js";
import type { Judge } from "#shared/engine/room/outlook.js";
import type { Explorer, MansionBoard } from "#shared/games/mansion/board.js";
import { hasAnyoneEscaped, readMansion } from "./reading.js";
import { sureWinner } from "./sure-winner.js";
import { WEIGHTS } from "./weights.js";

/** Who is winning in a mansion: the explorers do if anyone escapes. */
export const MANSION_JUDGE = {
  outlook(board) {
    if (hasAnyoneEscaped(board)) {
      return { chances: { explorers: 1, mansion: 0 }, message: "Someone has escaped, so the explorers will win!" };
    }
    const isAnyoneInside = Object.values(board.players).some(({ fate }) => fate === "inside");
    const sure = isAnyoneInside && sureWinner(board);
    if (sure) return sureWin(sure, ["explorers", "mansion"], sure === "mansion" ? "mansion has" : "explorers have");
    const explorers = isAnyoneInside ? chanceOf(readMansion(board), WEIGHTS) : 0;
    return { chances: { explorers, mansion: 1 - explorers } };
  },
  commentary: {
    sides: { explorers: "explorers", mansion: "mansion" },
    score({ players }) {
      const explorers = Object.values(players).reduce(
        (sum, { fate, courage }) => sum + (fate === "lost" ? 0 : courage),
        0,
      );
      return { measure: "courage", sides: { explorers } };
    },
    why({ reason }, { players }) {
      if (reason !== "escape") return reason === "fright" ? ": nobody's courage lasted" : null;
      const all = Object.values(players);
      const escaped = all.filter(({ fate }) => fate === "escaped").length;
      if (all.length > 1) return `: ${escaped} of ${all.length} escaped`;
      const [{ name, score }] = all as [Explorer];
      return `: ${name} escaped${score === undefined ? "" : `, scoring ${score}`}`;
    },
  },
} satisfies Judge<MansionBoard>;
