import type { MansionBoard } from "#shared/games/mansion/board.js";
import type { GameCard } from "#client/common/games/game-ui.js";

export default {
  id: "mansion",
  title: "Haunted Mansion",
  blurb: "Read the whispers, follow the draught, and find the way out before your courage fails. Alone or together.",
  facts: "1 to 8 players · 3 minutes",
  icon: "spooky-house",
  rated: false,
  solo: { as: "explorer", bots: [], levelOption: "difficulty" },
  mustFill: false,
  load: async () => (await import("./screens.js")).screens,
} satisfies GameCard<MansionBoard>;
