import type { Cell } from "./board.js";

/** Each looks the same from both sides, and keeps the two rows at either end clear for the armies. */
// prettier-ignore
export const MAPS: readonly { name: string; terrain: string[] }[] = [
  {
    name: "Barrow Downs",
    terrain: [
      ".........",
      ".........",
      "..T...#..",
      "#....T..T",
      ".........",
      "T..T....#",
      "..#...T..",
      ".........",
      ".........",
    ],
  },
  {
    name: "Gloamwood",
    terrain: [
      ".........",
      ".........",
      "T..T....T",
      "..#...TT.",
      "....T....",
      ".TT...#..",
      "T....T..T",
      ".........",
      ".........",
    ],
  },
  {
    name: "Broken Abbey",
    terrain: [
      ".........",
      ".........",
      ".....T...",
      "T..#..#..",
      "..T...T..",
      "..#..#..T",
      "...T.....",
      ".........",
      ".........",
    ],
  },
];

export const BEACONS: Cell[] = [1, 4, 7].map((col) => ({ row: 4, col }));
