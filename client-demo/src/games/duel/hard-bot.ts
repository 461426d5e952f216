import { actionOf } from "#shared/games/duel/actions.js";
import type { DuelBoard } from "#shared/games/duel/board.js";
import { DUEL_BOTS } from "#shared/games/duel/bots/index.js";
import { visibleDuel, visibleLibrary } from "#shared/games/duel/preview.js";
import { serveSuggestions } from "#client/common/review/suggestions.js";

serveSuggestions<DuelBoard>({
  bot: DUEL_BOTS.hard,
  legalActions: (board) => visibleDuel(board).moves().map(actionOf),
  describe({ event, payload }, board) {
    if (event === "pass") return board.terms === null ? "pass" : "rest";
    const spell = visibleLibrary(board).get(payload.spellId as string)?.name;
    return event === "attack" ? `cast ${spell} at ${board.people[payload.targetId as string]?.name}` : `learn ${spell}`;
  },
});
