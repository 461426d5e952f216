/** The flags of `duskhall arena`. */
export interface ArenaFlags {
  bot?: string[];
  bots?: string[];
  matches: number;
  seed: number;
  option?: string[];
  players?: number;
  army?: string[];
  timeout: number;
  memory: number;
  maxMoves: number;
  replays?: string;
  json?: boolean;
}

/** Each `--seed` names its own run of this many match seeds. */
export const MOST_MATCHES = 1_000_000;
