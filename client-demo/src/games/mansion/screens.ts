import { lookUp } from "#shared/engine/core/text.js";
import type { MansionBoard } from "#shared/games/mansion/board.js";
import { MANSION_JUDGE } from "#shared/games/mansion/outlook/index.js";
import type { Sound } from "#client/design/index.js";
import type { GameScreens } from "#client/common/games/game-ui.js";
import { hint } from "./hint.js";
import { Match } from "./match.js";
import { OptionFields } from "./option-fields.js";
import { Rules } from "./rules.js";
import { inWorker } from "#client/common/review/in-worker.js";

const SOUNDS: Record<string, Sound> = {
  moved: "step",
  snackEaten: "gain",
  frightened: "fright",
  locked: "slam",
  dropped: "miss",
  relit: "magic",
  marked: "chat",
  midnight: "death",
  escaped: "gain",
  lost: "death",
};

export const screens: GameScreens<MansionBoard> = {
  Match,
  OptionFields,
  Rules,
  hint,
  isOut: ({ players }, seatId) => players[seatId]?.fate !== "inside",
  soundFor: ({ type }) => lookUp(SOUNDS, type) ?? null,
  verdict({ board }, seatId, won) {
    const score = board.players[seatId]?.score;
    return won ? `You escaped!${score === undefined ? "" : ` ${score}\u00a0points`}` : "The mansion keeps you";
  },
  judge: MANSION_JUDGE,
  footnote: ({ status }) => status,
  hardBot: inWorker(() => new Worker(new URL("./hard-bot.ts", import.meta.url), { type: "module" })),
};
