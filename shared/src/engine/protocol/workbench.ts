// What the page of `duskhall dev` and its server say to each other.

export const WORKBENCH = "/workbench";
export const BENCH_ROOM = "workbench";
/** The name of the frame that has no seat. No side may have it. */
export const SPECTATOR = "spectator";

export type Link = "good" | "slow" | "dropped";

export interface BenchSetup {
  /** How many sit. With fewer than the game needs, it gets as many as it needs. */
  players: number;
  seed: number;
  options: Record<string, unknown>;
}

export interface BenchFrame {
  /** A seat's id, or `SPECTATOR`. */
  id: string;
  /** It changes when the frame must load again. */
  key: string;
  view: unknown;
  isMyTurn: boolean;
  bot: string | null;
  link: Link;
}

export interface BenchStatus {
  title: string;
  setup: BenchSetup;
  isExport: boolean;
  bots: string[];
  /** The sides on which a newcomer could sit now. */
  openSides: string[];
  error: { message: string; stack: string } | null;
  notice: string | null;
  first: number;
  last: number;
  version: number;
  /** Those near `version`. */
  steps: { version: number; words: string }[];
  isHeld: boolean;
  /** Until the next timer or the turn's clock runs out. Null if none is running. */
  waitMs: number | null;
  secret: unknown;
  frames: BenchFrame[];
}

export type BenchOrder =
  | { type: "goTo"; version: number }
  | { type: "hold"; isHeld: boolean }
  | { type: "skip" | "rerun" | "save" }
  | { type: "bot"; id: string; bot: string | null }
  | { type: "link"; id: string; link: Link }
  | { type: "join"; side: string }
  | { type: "restart"; setup: BenchSetup };
