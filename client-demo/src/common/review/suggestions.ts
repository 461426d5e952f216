import { botTurn } from "#shared/engine/driver/bots.js";
import type { Bot, BotTurn } from "#shared/engine/driver/game.js";
import type { Action } from "#shared/engine/protocol/state.js";

/** What a game's worker needs to say what its hard bot would play. */
interface Adviser<Board> {
  /** `catalogue` is undefined unless it is a host's own. */
  bot(catalogue: unknown): Bot<Board>;
  legalActions(board: Board, seatId: string): Action[];
  /** What follows "would": "rest". */
  describe(action: Action, board: Board): string;
}

/** Runs in a worker. It answers each state with one sentence for each seat that is to move. */
export function serveSuggestions<Board>({ bot, legalActions, describe }: Adviser<Board>): void {
  addEventListener("message", ({ data }: MessageEvent<{ state: BotTurn<Board>["state"]; catalogue: unknown }>) => {
    const { state, catalogue } = data;
    const { board, seats, turn } = state;
    const sentences = turn?.seatIds.map((seatId) => {
      // The seed is fixed, so that asking again gives the same answer.
      const turnOfBot = botTurn({ state, seatId, view: null, actions: legalActions(board, seatId), seed: turn.number });
      return `As ${seats[seatId]?.name}, it would ${describe(bot(catalogue)({ ...turnOfBot, state }), board)}.`;
    });
    postMessage(sentences ?? []);
  });
}
