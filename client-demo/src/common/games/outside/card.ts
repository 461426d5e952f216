import type { GameInfo } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { icon } from "#client/design/index.js";
import type { GameCard } from "#client/common/games/game-ui.js";

/** One-click play fills a side up to this many seats, unless it needs more. */
const FULL_SIDE = 4;

function playerCount(sides: { min: number; max: number }[]): string {
  const total = (end: "min" | "max"): number => sides.reduce((sum, side) => sum + side[end], 0);
  const [least, most] = [Math.max(1, total("min")), total("max")];
  return least === most ? counted(most, "player") : `${least} to ${most} players`;
}

/** The card of a game that the host has added, made from what the server says of it. */
export function outsideCard(info: GameInfo): GameCard {
  const { id, title, description, seats, hasBots, quickMatch } = info;
  const sides = Object.entries(seats ?? {});
  const filled = sides.flatMap(([side, { min, max }]) =>
    Array<string>(hasBots && min > 0 ? Math.max(min, Math.min(max, FULL_SIDE)) : min).fill(side),
  );
  const [as = sides.find(([, { max }]) => max > 0)?.[0] ?? "", ...bots] = filled;
  return {
    id,
    title,
    blurb: description ?? "",
    facts: seats ? playerCount(Object.values(seats)) : "",
    icon: icon("rolling-dices"),
    rated: quickMatch?.rated ?? false,
    solo: { as, bots },
    bots: info.bots,
    // A room that need not fill its seats says so itself, in `state.minimum`.
    mustFill: true,
    lacks: {
      bots: !hasBots,
      quickMatch: !quickMatch,
      solo: !seats || (bots.length > 0 && !hasBots),
      defaultOptions: !seats,
    },
    load: async () => (await import("./outside-screens.js")).outsideScreens(info),
  };
}
