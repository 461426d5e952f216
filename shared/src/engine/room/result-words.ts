import { lookUp } from "#shared/engine/core/text.js";
import type { MatchResult } from "#shared/engine/protocol/state.js";

const PLURALS = { hero: "heroes", enemy: "enemies" };

/** Who won and how, as anyone would say it. */
export function resultSentence({ winner, reason }: MatchResult): string {
  const winners = winner === null ? null : (lookUp(PLURALS, winner) ?? winner);
  const who = winners === null ? "A draw" : `The ${winners} ${winners.endsWith("s") ? "win" : "wins"}`;
  return reason === "resignation" || reason === "forfeit" ? `${who} by ${reason}.` : `${who}.`;
}
