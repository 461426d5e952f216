// npm run outlook:fit [game...]: fits each game's chance to win on self-play, and writes its weights.ts.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { QuickRandom, type Random } from "#shared/engine/chance/random.js";
import type { Reading } from "#shared/engine/chance/win-model.js";
import { readDuel } from "#shared/games/duel/outlook/reading.js";
import type { MansionBoard } from "#shared/games/mansion/board.js";
import { hasAnyoneEscaped, readMansion } from "#shared/games/mansion/outlook/reading.js";
import { readSkirmish } from "#shared/games/skirmish/outlook/reading.js";
import { type Sample, fitWeights } from "./regression.js";
import { wonBy } from "./scores.js";
import { FIRST_FITTING_SEED, type Setting, selfPlay } from "./self-play.js";
import * as settings from "./settings.js";

interface Plan {
  /** The side whose chance the model gives. */
  side: string;
  /** Null for a position that needs no model. */
  read(board: unknown): Reading | null;
  /** How many matches to play of each kind. */
  matches: [count: number, setting: (random: Random) => Setting][];
}

/** More would add little but time, since neighbouring positions are much alike. */
const SHARE_OF_POSITIONS = 0.25;

const PLANS: Record<string, Plan> = {
  duel: {
    side: "hero",
    read: readDuel,
    matches: [
      [24_000, () => settings.duel()],
      [4000, settings.duelAtAnyHealth],
      [6000, settings.duelOfAnyTeams],
      [3000, (random) => settings.duelOfAnyTeams(random, "classic")],
    ],
  },
  skirmish: {
    side: "hero",
    read: readSkirmish,
    matches: [
      [7000, () => settings.skirmish()],
      [2500, settings.skirmishAtAnyLimit],
      [1500, settings.skirmishOfAnyArmies],
    ],
  },
  mansion: {
    side: "explorers",
    read: (board: MansionBoard) => (hasAnyoneEscaped(board) ? null : readMansion(board)),
    matches: [[5000, settings.anyMansion]],
  },
};

function samplesFor({ side, read, matches }: Plan): Record<string, Sample[]> {
  const samples: Record<string, Sample[]> = {};
  let seed = FIRST_FITTING_SEED;
  for (const [count, setting] of matches) {
    for (let played = 0; played < count; played++) {
      const random = new QuickRandom(++seed);
      const { game, ...rest } = setting(random);
      // The old weights may not fit the reading any more, so the match is played without an outlook.
      const { positions, winner } = selfPlay({ ...rest, game: { ...game, outlook: undefined } }, "normal", seed);
      for (const { board } of positions) {
        const reading = random.fraction() < SHARE_OF_POSITIONS ? read(board) : null;
        if (reading) (samples[reading.model] ??= []).push({ reading, won: wonBy(side, winner) });
      }
    }
  }
  return samples;
}

async function writeWeights(game: string, weights: Record<string, number[][]>): Promise<void> {
  const filepath = fileURLToPath(new URL(`../../shared/src/games/${game}/outlook/weights.ts`, import.meta.url));
  const source = `// Written by \`npm run outlook:fit\`.\nexport const WEIGHTS = ${JSON.stringify(weights)};\n`;
  writeFileSync(filepath, await format(source, { ...(await resolveConfig(filepath)), filepath }));
}

for (const game of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PLANS)) {
  const plan = PLANS[game];
  if (!plan) throw new Error(`No game is called ${game}. Choose from ${Object.keys(PLANS).join(", ")}.`);
  const samples = Object.entries(samplesFor(plan));
  await writeWeights(game, Object.fromEntries(samples.map(([model, some]) => [model, fitWeights(some)])));
  console.log(`${game}: fitted on ${samples.map(([model, some]) => `${some.length} (${model})`).join(", ")} positions`);
}
