import { type Direction, HauntedMansion, type MansionSettings, Player } from "#shared/games/mansion/index.js";
import { must } from "../../../support/table.js";

const DIRECTIONS: Record<string, Direction> = { l: "left", r: "right", u: "up", d: "down" };

/** Ada alone in a mansion. */
export function enter(floorplan: string[], { courage, ...settings }: MansionSettings & { courage?: number } = {}) {
  const mansion = new HauntedMansion({ floorplan, seed: 1, ...settings });
  const ada = new Player("Ada", courage);
  must(mansion.addPlayer(ada));
  return { mansion, ada };
}

/** Ada and Ben in a mansion. */
export function enterTogether(...given: Parameters<typeof enter>) {
  const { mansion, ada } = enter(...given);
  const ben = new Player("Ben", given[1]?.courage);
  must(mansion.addPlayer(ben));
  return { mansion, ada, ben };
}

/** Takes steps such as "llu", each in a round of its own, while anyone else stands still. Gives the events. */
export function walk(mansion: HauntedMansion, player: Player, steps: string) {
  return [...steps].flatMap((letter) => {
    const { round } = mansion;
    const { events } = must(mansion.move(player, DIRECTIONS[letter]!));
    return mansion.round > round || mansion.isOver ? events : [...events, ...must(mansion.endRound()).events];
  });
}
