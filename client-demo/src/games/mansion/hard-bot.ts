import type { Explorer, MansionBoard } from "#shared/games/mansion/board.js";
import { MANSION_BOTS } from "#shared/games/mansion/bots/index.js";
import { DIRECTIONS, isWithin, step } from "#shared/games/mansion/grid.js";
import { serveSuggestions } from "#client/common/review/suggestions.js";

serveSuggestions<MansionBoard>({
  bot: () => MANSION_BOTS.hard,
  legalActions({ players, rooms, size }, seatId) {
    return DIRECTIONS.filter((direction) => {
      const to = step(players[seatId] as Explorer, direction);
      return isWithin(size, to) && !rooms[to.row]?.[to.col]?.locked;
    }).map((direction) => ({ event: "move", payload: { direction } }));
  },
  describe: ({ payload }) => `go ${payload.direction}`,
});
