import { type Bout, forfeited, playBout } from "./bout.js";
import { MOST_MATCHES } from "./command.js";
import { type Entrant, fault } from "./entrant.js";
import type { Format } from "./format.js";

/** Waiting out every hang of a bot that always hangs would hold up a whole class. */
const MOST_HANGS_IN_A_ROW = 5;
const GIVEN_UP = fault(
  "hang",
  `hung in ${MOST_HANGS_IN_A_ROW} matches in a row, so the rest of the pairing was not played`,
);

/** Who meets whom: every pair once, or each alone in a game with one side. */
export function pairingsOf(format: Format, entrants: Entrant[]): Entrant[][] {
  if (format.sides.length === 1) return entrants.map((entrant) => [entrant]);
  return entrants.flatMap((one, index) => entrants.slice(index + 1).map((other) => [one, other]));
}

/** The matches of one pairing, which swaps sides after each. Every pairing plays the same seeds. */
export async function* playPairing(
  format: Format,
  pairing: Entrant[],
  matches: number,
  runSeed: number,
): AsyncGenerator<Bout> {
  const hangs = new Map<string, number>();
  for (let index = 0; index < matches; index++) {
    const entrants = index % 2 === 0 ? pairing : pairing.toReversed();
    const seed = runSeed * MOST_MATCHES + index;
    const stuck = entrants.map(({ name }) => ((hangs.get(name) ?? 0) >= MOST_HANGS_IN_A_ROW ? GIVEN_UP : null));
    const bout = stuck.includes(GIVEN_UP) ? forfeited(entrants, seed, stuck) : await playBout(format, entrants, seed);
    for (const { name } of entrants) {
      const hung = bout.forfeits.some((forfeit) => forfeit.name === name && forfeit.fault.kind === "hang");
      hangs.set(name, hung ? (hangs.get(name) ?? 0) + 1 : 0);
    }
    yield bout;
  }
}
