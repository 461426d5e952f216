import { z } from "zod";
import type { Game } from "#shared/engine/driver/game.js";
import { MANSION_BOTS } from "./bots/index.js";
import {
  DIFFICULTIES,
  LARGEST_SIZE,
  MARKS,
  MOST_COURAGE,
  MOST_EXPLORERS,
  type MansionBoard,
  RULES,
  SMALLEST_SIZE,
  STARTING_COURAGE,
} from "./board.js";
import { MANSION_DAILY } from "./daily.js";
import { LEVELS } from "./difficulty.js";
import { checkFloorplan } from "./floorplan.js";
import { DIRECTIONS } from "./grid.js";
import { HauntedMansion } from "./haunted-mansion.js";
import { MansionMatch, type MansionSecret } from "./match.js";
import { MANSION_JUDGE } from "./outlook/index.js";
import { Player } from "./player.js";

const SIZES = `must be a whole number from ${SMALLEST_SIZE} to ${LARGEST_SIZE}`;
const COURAGES = `must be a whole number from 1 to ${MOST_COURAGE}`;

const floorplan = z.array(z.string()).superRefine((rows, context) => {
  const checked = checkFloorplan(rows);
  if (!checked.ok) context.addIssue({ code: "custom", message: checked.message });
});

export const mansionOptions = z
  .object({
    rules: z.enum(RULES).default("standard"),
    difficulty: z.enum(DIFFICULTIES).default("normal"),
    size: z.int(SIZES).min(SMALLEST_SIZE, SIZES).max(LARGEST_SIZE, SIZES).optional(),
    courage: z.int(COURAGES).min(1, COURAGES).max(MOST_COURAGE, COURAGES).default(STARTING_COURAGE),
    floorplan: floorplan.optional(),
  })
  .transform((given) => ({ ...given, size: given.floorplan?.length ?? given.size ?? LEVELS[given.difficulty].size }));

export const mansionActions = {
  move: z.object({ direction: z.enum(DIRECTIONS) }),
  mark: z.object({ row: z.int(), col: z.int(), mark: z.enum(MARKS).nullable() }),
};

export const mansionGame: Game<z.infer<typeof mansionOptions>, MansionBoard, MansionSecret> = {
  id: "mansion",
  title: "Haunted Mansion",
  options: mansionOptions,
  turnSeconds: 60,
  actions: mansionActions,
  outOfTurnActions: ["mark"],
  quickMatch: { sides: ["explorer", "explorer"], rated: false },
  bots: MANSION_BOTS,
  daily: MANSION_DAILY,
  ...MANSION_JUDGE,

  seating: () => ({ capacity: { explorer: MOST_EXPLORERS }, mustFill: false }),
  secretOptions: ["floorplan"],
  publicOptions: ({ floorplan, ...rest }) => ({ ...rest, hasFloorplan: floorplan !== undefined }),
  hasWon: (board, seatId) => board.players[seatId]?.fate === "escaped",

  start({ options, seats, random, isDaily = false }) {
    const mansion = new HauntedMansion(options, random);
    mansion.keepsSecrets = isDaily;
    const events = seats.flatMap(({ seatId, name }) => {
      const outcome = mansion.addPlayer(new Player(name, options.courage, seatId));
      return outcome.ok ? outcome.events : [];
    });
    return { match: MansionMatch.begin(mansion, random), events };
  },
  restore: (board, secret) => MansionMatch.restore(board, secret),
};
