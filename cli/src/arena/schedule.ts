import { GameFault } from "#shared/engine/driver/faults.js";
import { type BotPlayer, fault } from "#cli/common/bots/bot-player.js";
import { UsageError } from "#cli/common/usage-error.js";
import { type ArenaMatch, forfeited, playMatch } from "./match.js";
import { MOST_MATCHES } from "./flags.js";
import type { Setup } from "./setup.js";

/** Waiting out every hang of a bot that always hangs would hold up a whole class. */
const MOST_HANGS_IN_A_ROW = 5;
const GIVEN_UP = fault(
  "hang",
  `hung in ${MOST_HANGS_IN_A_ROW} matches in a row, so the rest of the pairing was not played`,
);

const MOST_GROUPS = 10_000;

/** Who meets whom: every group of as many bots as a match has teams, once. */
export function pairingsOf(bots: BotPlayer[], size: number): BotPlayer[][] {
  const pairings: BotPlayer[][] = [];
  for (const group of groupsOf(bots, size)) {
    if (pairings.push(group) <= MOST_GROUPS || size <= 2) continue;
    throw new UsageError(`${bots.length} bots make over ${MOST_GROUPS} groups of ${size}. Enter fewer.`);
  }
  return pairings;
}

function* groupsOf(bots: BotPlayer[], size: number): Generator<BotPlayer[]> {
  if (size === 0) return yield [];
  for (const [index, first] of bots.slice(0, bots.length - size + 1).entries()) {
    for (const rest of groupsOf(bots.slice(index + 1), size - 1)) yield [first, ...rest];
  }
}

/** The matches of one pairing, whose bots each move on by a team after every match. Every pairing plays the same seeds. */
export async function* playPairing(
  setup: Setup,
  pairing: BotPlayer[],
  matches: number,
  runSeed: number,
): AsyncGenerator<ArenaMatch> {
  const hangs = new Map<string, number>();
  for (let index = 0; index < matches; index++) {
    const bots = pairing.map((_, team) => pairing[(team + index) % pairing.length] as BotPlayer);
    const seed = runSeed * MOST_MATCHES + index;
    const stuck = bots.map(({ name }) => ((hangs.get(name) ?? 0) >= MOST_HANGS_IN_A_ROW ? GIVEN_UP : null));
    const match = stuck.includes(GIVEN_UP)
      ? forfeited(bots, seed, stuck)
      : await playMatch(setup, bots, seed).catch((error: unknown) => {
          throw error instanceof GameFault ? new UsageError(`${error.message} (room seed ${seed})`) : error;
        });
    for (const { name } of bots) {
      const hung = match.forfeits.some((forfeit) => forfeit.name === name && forfeit.fault.kind === "hang");
      hangs.set(name, hung ? (hangs.get(name) ?? 0) + 1 : 0);
    }
    yield match;
  }
}
