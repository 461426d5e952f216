import type { SkirmishBoard } from "#shared/games/skirmish/board.js";
import type { GameCard } from "#client/common/games/game-ui.js";

export default {
  id: "skirmish",
  title: "Skirmish",
  blurb: "Build an army under a points limit, then fight over three beacons with dice, spells and monsters.",
  facts: "2 players · 10 minutes",
  icon: "swords-emblem",
  rated: true,
  mustFill: true,
  solo: { as: "hero", bots: ["enemy"] },
  page: { path: "/armies", title: "Army builder", icon: "vertical-banner" },
  async load(variant) {
    if (variant) await import("#shared/games/skirmish/army/catalogue-icons.js");
    return (await import("./screens.js")).screensFor(variant);
  },
} satisfies GameCard<SkirmishBoard>;
