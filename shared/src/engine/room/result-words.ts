import { lookUp } from "#shared/engine/core/text.js";
import type { Commentary } from "#shared/engine/driver/commentary.js";
import type { MatchResult, RoomState, Pause } from "#shared/engine/protocol/state.js";
import type { HaltReason } from "./record.js";

/** A finished match, as far as its sentences need it. */
export type Finished = Pick<RoomState, "board" | "seats"> & { result: MatchResult };

interface Subject {
  name: string;
  isPlural: boolean;
}

export const HALT_SENTENCES: Record<HaltReason, string> = {
  aborted: "The match was called off.",
  abandoned: "The match was abandoned: nobody came back to it.",
  fault: "The match was stopped by a fault in the game.",
  unserved: "The match was stopped, as the server did not have its game.",
  limit: "The match was stopped at one of the server's limits.",
};
const PAUSE_SENTENCES: Record<Pause["reason"], string> = {
  fault: "The match is paused, as the game has a fault. It goes on once the host has mended that.",
  unserved: "The match is paused, as the server does not have its game just now. It goes on once the game is back.",
  limit: "The match is paused, as it has grown as large as the server allows. It goes on if the host allows more.",
};
const EVERYONE_LEFT = "Everyone has left, so the match is over.";
const ALL = new Intl.ListFormat("en");

function sideNamed(side: string, commentary: Commentary | undefined): Subject | null {
  const name = commentary && lookUp(commentary.sides, side);
  return name ? { name: `The ${name}`, isPlural: name.endsWith("s") } : null;
}

/** For a game with no words of its own: the players, or with none, the key as it is. */
function playersNamed(seatIds: string[], seats: RoomState["seats"], key: string): Subject {
  const names = seatIds.flatMap((seatId) => seats[seatId]?.name ?? []);
  return {
    name: names.length === 0 ? `The ${key.replace(/^the /i, "")}` : ALL.format(names),
    isPlural: names.length > 1,
  };
}

function winnerOf({ result: { winner, winners }, seats }: Finished, commentary?: Commentary): Subject | null {
  return winner === null ? null : (sideNamed(winner, commentary) ?? playersNamed(winners, seats, winner));
}

function byWithdrawal(reason: string): string {
  return reason === "resignation" || reason === "forfeit" ? ` by ${reason}` : "";
}

export function pauseSentence({ reason }: Pause): string {
  return PAUSE_SENTENCES[reason];
}

/** Why the server stopped a match, or undefined if it was played to a result. */
export function haltSentence({ winner, reason }: MatchResult): string | undefined {
  return winner === null ? lookUp(HALT_SENTENCES, reason) : undefined;
}

/** Whether a match ended because the last person left their seat. */
export function hasEveryoneLeft({ winner, reason }: MatchResult): boolean {
  return winner === null && reason === "empty";
}

function leaderOf(leader: string, seats: RoomState["seats"], commentary?: Commentary): Subject {
  const leads = (seatId: string): boolean => seatId === leader || seats[seatId]?.side === leader;
  return sideNamed(leader, commentary) ?? playersNamed(Object.keys(seats).filter(leads), seats, leader);
}

/** The headline of a running match. It holds no number, so that it seldom changes and seldom travels. */
export function leadSentence(leader: string | null, seats: RoomState["seats"], commentary?: Commentary): string {
  if (leader === null) return "It's currently a tie!";
  const { name, isPlural } = leaderOf(leader, seats, commentary);
  return `${name} ${isPlural ? "are" : "is"} currently winning!`;
}

/** The same for a step of a replay, where nothing is current. */
export function ledSentence(leader: string | null, seats: RoomState["seats"], commentary?: Commentary): string {
  if (leader === null) return "Here it was too close to call.";
  const { name, isPlural } = leaderOf(leader, seats, commentary);
  return `${name} ${isPlural ? "were" : "was"} winning here.`;
}

/** The result as it is announced: "The heroes win by resignation." */
export function resultSentence(match: Finished, commentary?: Commentary): string {
  const { reason } = match.result;
  const halt = haltSentence(match.result);
  if (halt) return halt;
  if (hasEveryoneLeft(match.result)) return EVERYONE_LEFT;
  const winner = winnerOf(match, commentary);
  return `${winner ? `${winner.name} ${winner.isPlural ? "win" : "wins"}` : "A draw"}${byWithdrawal(reason)}.`;
}

/** The headline of a finished match, which says who won and why: "The heroes won on beacon points, 18 to 0." */
export function wonSentence(match: Finished, commentary?: Commentary): string {
  const { result, board } = match;
  const halt = haltSentence(result);
  if (halt) return halt;
  if (hasEveryoneLeft(result)) return EVERYONE_LEFT;
  const winner = winnerOf(match, commentary);
  const why = commentary?.why(result, board) ?? byWithdrawal(result.reason);
  return `${winner ? `${winner.name} won` : "It was a draw"}${why}.`;
}
