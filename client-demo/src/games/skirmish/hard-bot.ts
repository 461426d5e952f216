import { placeName } from "#shared/engine/core/place.js";
import { type SkirmishBoard, fieldOf } from "#shared/games/skirmish/board.js";
import { SKIRMISH_BOTS } from "#shared/games/skirmish/bots/index.js";
import { type SkirmishAction, legalActions } from "#shared/games/skirmish/choices.js";
import { serveSuggestions } from "#client/common/review/suggestions.js";

serveSuggestions<SkirmishBoard>({
  bot: () => SKIRMISH_BOTS.hard,
  legalActions: (board) => legalActions(fieldOf(board), board),
  describe(action, { units, tome }) {
    const { event, payload } = action as SkirmishAction;
    const unit = units[payload.unitId ?? ""]?.label;
    if (event === "move") return `move ${unit} to ${placeName(payload.to)}`;
    if (event === "pass") return unit ? `have ${unit} hold` : "hold";
    const spell = tome.find(({ id }) => id === payload.spellId)?.name;
    if (event === "learnSpell") return `have ${unit} learn ${spell}`;
    return `have ${unit} ${spell ? `cast ${spell} at` : "attack"} ${units[payload.targetId]?.label}`;
  },
});
