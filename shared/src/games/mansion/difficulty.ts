import type { Difficulty, HouseRules, MansionRules } from "./board.js";

export interface Level {
  size: number;
  /** The shares of all rooms that hold a monster, and a snack. */
  monsters: Record<MansionRules, number>;
  snacks: number;
  /** Floorplan letters, each as often as that monster is likely. */
  residents: string;
  /** Rounds before midnight, for each room along one wall. */
  patience: number;
  dread: number;
  /** The rounds that a wrong guess costs a lone explorer, for each room along one wall. */
  stir: number;
  /** The exit is more steps from the middle than this share of the size. */
  remoteness: number;
}

export const LEVELS: Readonly<Record<Difficulty, Level>> = {
  easy: {
    size: 7,
    monsters: { standard: 0.2, classic: 0.18 },
    snacks: 0.06,
    residents: "GGGGUUPI",
    patience: 5.7,
    dread: 8,
    stir: 1,
    remoteness: 0.5,
  },
  normal: {
    size: 9,
    monsters: { standard: 0.29, classic: 0.23 },
    snacks: 0.06,
    residents: "GGGGGUPIW",
    patience: 7,
    dread: 16,
    stir: 2.3,
    remoteness: 0.58,
  },
  hard: {
    size: 11,
    monsters: { standard: 0.32, classic: 0.24 },
    snacks: 0.03,
    residents: "GGUUPPIWW",
    patience: 5.9,
    dread: 20,
    stir: 2.2,
    remoteness: 0.58,
  },
};

export const CLASSIC_RESIDENTS = "GGU";

export function houseRules(size: number, difficulty: Difficulty): HouseRules {
  const { patience, dread, stir } = LEVELS[difficulty];
  return {
    midnight: Math.round(patience * size),
    dread,
    draughtRange: Math.floor(size / 2),
    darkMoves: 4,
    stir: Math.round(stir * size),
  };
}
