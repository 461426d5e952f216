import type { MatchResult, Score } from "#shared/engine/protocol/state.js";

/** A game's own words for how a match stands, and for how it ended. */
export interface Commentary<Board = unknown> {
  /** What each key of the outlook's `chances` is called after "the": `{hero: "heroes"}`. */
  readonly sides: Readonly<Record<string, string>>;
  score(board: Board): Score;
  /** What follows "The heroes won" or "It was a draw". Null leaves it to the engine, as for a resignation. */
  why(result: MatchResult, board: Board): string | null;
}
