import type { Place } from "#shared/engine/core/place.js";
import type { Direction } from "./grid.js";

export const RULES = ["standard", "classic"] as const;
export const DIFFICULTIES = ["easy", "normal", "hard"] as const;
export const MARKS = ["danger", "safe", "go"] as const;
export const SMALLEST_SIZE = 3;
export const LARGEST_SIZE = 25;
export const MOST_EXPLORERS = 8;
export const STARTING_COURAGE = 150;
export const MOST_COURAGE = 1_000_000;
export const SNACK_COURAGE = 25;
export const MARKS_A_ROUND = 8;
/** What an escape scores, beside its courage, for each round that was left before midnight. */
export const POINTS_A_ROUND = 5;
/** What a stirred house adds to its dread once midnight can come no nearer. */
export const DREAD_A_STIR = 2;

/** `classic` has no clues and no midnight. */
export type MansionRules = (typeof RULES)[number];

/** Sets the default size, how many monsters there are, and how soon midnight comes. */
export type Difficulty = (typeof DIFFICULTIES)[number];

/** What an explorer can chalk on a room for the others. */
export type Mark = (typeof MARKS)[number];

/** How an explorer's night has gone. */
export type Fate = "inside" | "escaped" | "lost";

/** The monsters that a mansion can hold. */
export type MonsterKind = "ghost" | "ghoul" | "poltergeist" | "imp" | "wraith";

/** The numbers of the standard rules, set when a match starts. They say nothing about the layout. */
export interface HouseRules {
  /** The first round whose end costs courage. */
  midnight: number;
  /** What each round costs from midnight on. Explorers who share a room pay half, rounded up. */
  dread: number;
  /** From how many steps away the exit's draught can be felt. */
  draughtRange: number;
  /** For how many moves an Imp's victim has no candle. */
  darkMoves: number;
  /**
   * How many rounds nearer midnight comes each time that a lair is first entered. Left out in a match that the first
   * release began, where nothing does.
   */
  stir?: number;
  /** Whether the exit is known to be by the outer wall, as it is unless the host drew the floorplan. */
  isExitByWall?: true;
}

/** What an explorer with a candle notices in a room. It never changes. */
export interface Clues {
  /** How many of the rooms to the left, right, above and below are a monster's lair. */
  whispers: number;
  /** How many steps away the exit is, with nothing in the way, or null if that is beyond `draughtRange`. */
  draught: number | null;
}

/** A monster that someone has met. */
export interface SeenMonster {
  kind: MonsterKind;
  name: string;
  fright: number;
  roaming: boolean;
}

/** A room as every viewer sees it. */
export interface SeenRoom {
  /** False only for the rooms that are revealed when the match ends. */
  explored: boolean;
  exit: boolean;
  snack: "waiting" | "eaten" | null;
  /** Who is here now. */
  monster: SeenMonster | null;
  /** Whether a monster began the match here. */
  lair: boolean;
  locked: boolean;
  /** Null until someone has stood here with a candle, and always under the classic rules. */
  clues: Clues | null;
}

/** A player as every viewer sees them. */
export interface Explorer extends Place {
  name: string;
  courage: number;
  fate: Fate;
  /** Whether they have made this round's move. */
  moved: boolean;
  /** Moves to go until they have a candle again, or 0. */
  dark: number;
  /** How many more marks they may make in this round. */
  chalk: number;
  /** What their escape was worth. Left out until then. */
  score?: number;
}

/** A mark on the map, and whose it is. */
export interface ChalkMark extends Place {
  mark: Mark;
  seatId: string;
}

/** `state.board` in a mansion. */
export interface MansionBoard {
  size: number;
  round: number;
  /** Null under the classic rules. */
  house: HouseRules | null;
  /** By seat id. */
  players: Record<string, Explorer>;
  /** By row, then column. A room is null until it is explored or the match ends. */
  rooms: (SeenRoom | null)[][];
  marks: ChalkMark[];
  status: string;
}

/** Something that happened in a mansion. `seatId` is the player's `id`. */
export type MansionEvent = { message: string } & (
  | { type: "moved"; seatId: string; direction: Direction; from: Place; to: Place }
  | { type: "chased" | "dropped"; seatId: string; from: Place; to: Place }
  | { type: "snackEaten" | "dread"; seatId: string; at: Place; change: number }
  | { type: "frightened"; seatId: string; at: Place; change: number; kind: MonsterKind; greeting: string }
  | { type: "locked" | "robbed" | "relit" | "woken" | "escaped" | "lost"; seatId: string; at: Place }
  | { type: "clues"; seatId: string; at: Place; whispers: number; draught: number | null }
  | { type: "marked"; seatId: string; at: Place; mark: Mark | null }
  | { type: "stirred"; seatId: string; at: Place; midnight: number; dread: number }
  | { type: "roamed"; kind: MonsterKind; from: Place; to: Place }
  | { type: "midnight" | "ended" }
);

/** What a successful method of the mansion reports: each event in order, and their messages as one text. */
export interface Happenings {
  events: MansionEvent[];
  message: string;
}
