import type { DuelBoard } from "#shared/games/duel/board.js";
import type { GameCard } from "#client/common/games/game-ui.js";

export default {
  id: "duel",
  title: "Duel",
  blurb: "Heroes against enemies. Learn spells from a shared tome, mind your mana, and strike the last blow.",
  facts: "2 to 10 players · 5 minutes",
  icon: "spell-book",
  rated: true,
  mustFill: true,
  solo: { as: "hero", bots: ["enemy"] },
  async load(variant) {
    if (variant) await import("#shared/games/duel/catalogue-icons.js");
    return (await import("./screens.js")).screensFor(variant);
  },
} satisfies GameCard<DuelBoard>;
