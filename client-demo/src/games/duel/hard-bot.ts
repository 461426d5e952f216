import { actionOf } from "#shared/games/duel/actions.js";
import type { DuelBoard, DuelSpell } from "#shared/games/duel/board.js";
import { searchingBot } from "#shared/games/duel/bots/search.js";
import { SPELLS } from "#shared/games/duel/catalogue.js";
import { visibleDuel, visibleLibrary } from "#shared/games/duel/preview.js";
import { serveSuggestions } from "#client/common/review/suggestions.js";

serveSuggestions<DuelBoard>({
  bot: (catalogue) => searchingBot((catalogue as { spells: DuelSpell[] } | undefined)?.spells ?? SPELLS),
  legalActions: (board) => visibleDuel(board).moves().map(actionOf),
  describe({ event, payload }, board) {
    if (event === "pass") return board.terms === null ? "pass" : "rest";
    const spell = visibleLibrary(board).get(payload.spellId as string)?.name;
    return event === "attack" ? `cast ${spell} at ${board.people[payload.targetId as string]?.name}` : `learn ${spell}`;
  },
});
