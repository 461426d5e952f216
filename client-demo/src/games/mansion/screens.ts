import { lookUp } from "#shared/engine/core/text.js";
import type { MansionBoard, Mark } from "#shared/games/mansion/board.js";
import { MANSION_JUDGE } from "#shared/games/mansion/outlook/index.js";
import type { Sound } from "#client/design/index.js";
import type { GameScreens } from "#client/common/games/game-ui.js";
import { hint } from "./hint.js";
import { Match } from "./match.js";
import { OptionFields } from "./option-fields.js";
import { Rules } from "./rules.js";
import { inWorker } from "#client/common/review/in-worker.js";
import type { Action } from "#shared/engine/protocol/state.js";
import { distance } from "#shared/engine/core/place.js";
import { type Direction, step } from "#shared/games/mansion/grid.js";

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

/** A step or a mark is certain. What waits in the room is not. */
function predict(board: MansionBoard, seatId: string, { event, payload }: Action): void {
  const me = board.players[seatId];
  if (me && event === "move" && !me.moved) {
    Object.assign(me, step(me, payload.direction as Direction), { moved: true });
  } else if (event === "mark" && me?.chalk !== 0) {
    const { mark, ...place } = payload as { row: number; col: number; mark: Mark | null };
    board.marks = board.marks.filter((other) => distance(other, place) > 0);
    if (mark !== null) board.marks.push({ ...place, mark, seatId });
  }
}

export const screens: GameScreens<MansionBoard> = {
  Match,
  OptionFields,
  Rules,
  hint,
  predict,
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
