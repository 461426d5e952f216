import { lookUp } from "#shared/engine/core/text.js";
import type { MansionBoard } from "#shared/games/mansion/board.js";
import type { Sound } from "#client/design/index.js";
import type { GameScreens } from "#client/common/games/game-ui.js";
import { hint } from "./hint.js";
import { Match } from "./match.js";
import { OptionFields } from "./option-fields.js";
import { Rules } from "./rules.js";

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
  soundFor: ({ type }) => lookUp(SOUNDS, type) ?? null,
  verdict({ board }, seatId) {
    const won = board.players[seatId]?.fate === "escaped";
    return { won, headline: won ? "You escaped!" : "The mansion keeps you" };
  },
};
