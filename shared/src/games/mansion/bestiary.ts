import type { MonsterKind } from "./board.js";

export interface Species {
  title: string;
  /** Its letter in a floorplan. */
  letter: string;
  fright: number;
  /** What its haunt does, for the rules that players read. */
  haunt: string;
  names: readonly [string, ...string[]];
}

export const BESTIARY: Readonly<Record<MonsterKind, Species>> = {
  ghost: {
    title: "Ghost",
    letter: "G",
    fright: 10,
    haunt: "Chases you back to the room you came from.",
    names: ["the Grey Lady", "the Pale Butler", "the Weeping Bride", "the Drowned Captain", "the Lost Lodger"],
  },
  ghoul: {
    title: "Ghoul",
    letter: "U",
    fright: 10,
    haunt: "Chases you back, then locks its room for good.",
    names: ["Gnawbone", "Old Marrow", "Gravelgut", "Mouldwarp", "Sexton Grim"],
  },
  poltergeist: {
    title: "Poltergeist",
    letter: "P",
    fright: 20,
    haunt: "Drops you through a trapdoor into a room that is already explored.",
    names: ["Clatter", "Knock-Knock", "Rattlepan", "Topple", "Smithereen"],
  },
  imp: {
    title: "Imp",
    letter: "I",
    fright: 15,
    haunt: "Steals your candle: no clues for a few moves, unless a friend gives you a light.",
    names: ["Snuff", "Wick", "Tallow", "Pinch", "Sootfinger"],
  },
  wraith: {
    title: "Wraith",
    letter: "W",
    fright: 25,
    haunt: "Wakes, and roams the explored rooms from then on.",
    names: ["the Long Shadow", "the Sleepwalker", "the Hollow Monk", "the Cold Guest", "the Night Porter"],
  },
};

export const MONSTER_KINDS = Object.keys(BESTIARY) as MonsterKind[];

export function kindOfLetter(letter: string): MonsterKind | undefined {
  return MONSTER_KINDS.find((kind) => BESTIARY[kind].letter === letter);
}
