import type { Difficulty, HouseRules } from "./board.js";

export interface Level {
  size: number;
  /** The shares of all rooms that hold a monster, and a snack. */
  monsters: number;
  snacks: number;
  /** Floorplan letters, each as often as that monster is likely. */
  residents: string;
  /** Rounds before midnight, for each room along one wall. */
  patience: number;
  dread: number;
  /** The exit is more steps from the middle than this share of the size. */
  remoteness: number;
}

export const LEVELS: Readonly<Record<Difficulty, Level>> = {
  easy: { size: 7, monsters: 0.18, snacks: 0.06, residents: "GGGGUUPI", patience: 3.3, dread: 4, remoteness: 0.5 },
  normal: { size: 9, monsters: 0.23, snacks: 0.06, residents: "GGGGGUPIW", patience: 4.2, dread: 4, remoteness: 0.58 },
  hard: { size: 11, monsters: 0.24, snacks: 0.03, residents: "GGUUPPIWW", patience: 3.2, dread: 4, remoteness: 0.58 },
};

export const CLASSIC_RESIDENTS = "GGU";

export function houseRules(size: number, difficulty: Difficulty): HouseRules {
  const { patience, dread } = LEVELS[difficulty];
  return { midnight: Math.round(patience * size), dread, draughtRange: Math.floor(size / 2), darkMoves: 4 };
}
